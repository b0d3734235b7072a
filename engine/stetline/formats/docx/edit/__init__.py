"""Changes a copy of a Word file: adds revisions and comments, accepts and rejects them."""
