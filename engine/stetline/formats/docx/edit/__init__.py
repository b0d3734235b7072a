"""Changes a copy of a Word file."""
