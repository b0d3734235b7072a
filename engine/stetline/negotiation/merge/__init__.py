"""Puts colleagues’ copies of one file into one tracked file."""
