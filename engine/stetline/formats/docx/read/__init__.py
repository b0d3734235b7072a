"""Reads a Word file as Word shows it. Reading never alters the XML."""
