"""The static redline, as a PDF or on paper."""
