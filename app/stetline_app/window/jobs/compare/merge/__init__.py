"""Merging colleagues’ copies in the window."""
