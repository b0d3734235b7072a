"""A titled table of styled text, and its writers for Word and Excel."""
