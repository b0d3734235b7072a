"""Results written out as JSON and HTML."""
