"""Reads the words in a picture of a page. From there on, a scan is read as a PDF is."""
