"""What the changes of a turn mean: their kinds, their effects, and which were not tracked."""
