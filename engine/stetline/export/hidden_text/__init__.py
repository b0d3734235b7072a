"""Keeps hidden words out of the exports that are not Word redlines."""
