"""The issues list for a client: one row for each open point."""
