"""Gets two versions ready to compare: as token ids, and in one form whatever their formats."""
