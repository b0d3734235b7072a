"""Finds where the print of a scanned page lies, and the order in which it is read."""
