"""Finds differences of formatting and layout, and judges which can hide or alter words."""
