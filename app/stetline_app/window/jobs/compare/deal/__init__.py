"""A deal: its versions in order, and each clause round by round."""
