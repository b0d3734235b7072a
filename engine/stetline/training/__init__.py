"""Fits the voters’ weights and trains the paragraph model: the `stetline-train` command."""
