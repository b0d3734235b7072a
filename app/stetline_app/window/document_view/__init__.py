"""Shows a comparison or one document as a page, laying out only the part that is in view."""
