"""Judging players from their figures alone, and finding those like them."""
