"""The three jobs, none of which imports another, and the life cycle that they share."""
