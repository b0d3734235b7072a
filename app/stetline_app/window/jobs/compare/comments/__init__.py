"""The pane of comments that stands beside the page."""
