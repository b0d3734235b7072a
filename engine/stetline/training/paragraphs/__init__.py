"""Trains the paragraph model. Only the networks and their fitting need PyTorch."""
