"""A deal's versions in order: each clause round by round, and what was undone."""
