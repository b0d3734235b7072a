"""From a transcript's speech to its paragraphs: sentences, the model's odds, and the breaks."""
