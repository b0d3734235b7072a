"""Condensed transcripts, which have two or four pages to a sheet."""
