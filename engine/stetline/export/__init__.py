"""Writes results for others to read. A file is named for what it writes, and in which format."""
