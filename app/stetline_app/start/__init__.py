"""The start page, where the two versions are chosen."""
