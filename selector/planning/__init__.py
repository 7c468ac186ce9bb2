"""Choosing the XI, its batting order and its bowling plan."""
