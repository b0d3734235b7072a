"""Two versions aligned word by word, with their moves and folds."""
