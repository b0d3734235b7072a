"""Stetline compares two versions of a contract, offline.

The names in `__all__` are the public interface. Every module below this one is private.
"""

# Importing `api` loads the `compare` package first, so that the function keeps the name.
from stetline.api.comparing import Comparison, compare
from stetline.api.sentences import split_sentences
from stetline.compare.result import Change
from stetline.document.errors import Cancelled, FileError
from stetline.sentences.splitter import Sentence

__all__ = [
    "Cancelled",
    "Change",
    "Comparison",
    "FileError",
    "Sentence",
    "compare",
    "split_sentences",
]
