"""The self-check of a redline."""
