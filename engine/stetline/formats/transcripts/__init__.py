"""Transcripts in their many layouts, read as speech: words, with who said them, when and where."""
