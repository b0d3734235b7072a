"""PDF files with a text layer. Only `library` and the two modules it uses load PDFium."""
