"""Shows our answers on the page: decisions, our wording, untracked edits and comments."""
