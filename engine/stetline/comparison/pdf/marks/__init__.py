"""Matches what a page has besides words: pictures, strokes, stamps and boxes."""
