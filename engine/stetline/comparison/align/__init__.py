"""Matches paragraphs, tables, words and moved text between two versions."""
