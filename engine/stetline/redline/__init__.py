"""Writes a comparison as a Word file with tracked changes, and checks that file."""
