"""The inspector of sentence boundaries, and the user's own rules."""
