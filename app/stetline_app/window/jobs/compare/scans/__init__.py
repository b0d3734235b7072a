"""The pictures of a scan, beside its changes."""
