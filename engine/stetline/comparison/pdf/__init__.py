"""Arranges a PDF's words in the other version's paragraphs, tables, notes and headers.

A PDF has only lines, and to guess its paragraphs would give false changes. So its words are matched
with those that the other version, the reference, would print. The result has the reference's
structure and the PDF's words, and is then compared as any document is. Start at `alignment`.
"""
