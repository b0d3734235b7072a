"""PDF files with a text layer. Start at `reader`; PDFium is called only through `opening`."""
