"""Lists, set out or run in, and the markers of their items."""
