"""What the changes mean: their kinds, their effects, and which were not tracked."""
