"""The page: a comparison set as a document, of which only the visible part is laid out."""
