"""The Compare job, and the panels around its page."""
