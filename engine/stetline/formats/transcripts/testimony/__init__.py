"""Tells what a reporter wrote from what was said."""
