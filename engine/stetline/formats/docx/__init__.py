"""Reading and editing Word files."""
