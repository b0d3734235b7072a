"""What depends on the operating system: temporary files, files in use, and signals."""
