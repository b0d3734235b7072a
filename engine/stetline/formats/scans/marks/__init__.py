"""Finds what a scanned page has besides its printed words: handwriting, stamps and strokes."""
