"""What the marks on a scan are called, as a reader is told."""

WRITING = "handwriting or stamp"
STROKE = "stroke through words"
HIGHLIGHTING = "highlighting"

MINIATURE_SCALE = 0.6  # pixels to the point
