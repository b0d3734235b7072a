"""Reads all the layout that the model has no field for, so that it is still compared."""
