"""Selector."""
