"""Files and pasted text, read into the document model."""
