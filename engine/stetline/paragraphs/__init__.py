"""Turns a transcript into paragraphs."""
