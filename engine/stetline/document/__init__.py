"""The model that every other package shares: stories, blocks, paragraphs and spans."""
