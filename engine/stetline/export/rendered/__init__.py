"""The redline on the document's own pages, as LibreOffice sets them."""
