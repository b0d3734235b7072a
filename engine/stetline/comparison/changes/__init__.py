"""Gathers the differences into changes, and describes each."""
