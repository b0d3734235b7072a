"""Allows for how Word, Acrobat, Google Docs and signing services draw a page."""
