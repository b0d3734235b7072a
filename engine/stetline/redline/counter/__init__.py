"""Writes the counter-draft: their version, with the rejected changes undone."""
