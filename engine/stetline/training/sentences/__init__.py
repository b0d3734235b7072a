"""Fits the sentence voters’ weights, and derives their list of law reports."""
