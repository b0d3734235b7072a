"""Opens and saves the zip archive that a Word file is."""
