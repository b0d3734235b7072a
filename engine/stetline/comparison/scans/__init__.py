"""Looks again at each place where a scan seems to differ from the other version."""
