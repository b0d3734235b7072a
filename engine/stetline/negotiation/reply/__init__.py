"""Writes the reply to a turn: their changes under their names, and ours on top."""
