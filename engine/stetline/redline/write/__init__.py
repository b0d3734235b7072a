"""Writes the tracked changes of paragraphs, tables, sections and notes."""
