"""Cricsheet's match records: fetching, storing, and who is who in them."""
