"""One original against several versions, with a summary of each."""
