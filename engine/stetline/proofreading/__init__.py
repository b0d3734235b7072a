"""Finds the slips in one contract."""
