"""Walk-forward backtests, and the tuning that rests on them."""
