"""What the user keeps between runs: versioned, and written atomically."""
