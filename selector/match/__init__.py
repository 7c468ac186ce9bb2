"""The engine: an innings as a Markov chain, and the forecasts that follow from it."""
