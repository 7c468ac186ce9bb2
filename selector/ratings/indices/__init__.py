"""Published indices. Each gives scores[player, discipline], higher being better, and NaN for no record."""
