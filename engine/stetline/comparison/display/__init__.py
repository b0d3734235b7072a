"""Lays a comparison out for reading: what shows, and what is folded away."""
