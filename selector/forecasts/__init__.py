"""Forecasts as users ask for them: of a match, a match in play, a player's next innings and his next ball."""
