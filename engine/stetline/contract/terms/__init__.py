"""Defined terms, and phrases that are used as terms without a definition."""
