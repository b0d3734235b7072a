"""Writes the tracked changes inside one paragraph: its runs, fields and links."""
