"""Word files, read as Word shows them. Reading never alters the XML."""
