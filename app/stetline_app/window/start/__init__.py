"""The start pages, where documents are chosen."""
