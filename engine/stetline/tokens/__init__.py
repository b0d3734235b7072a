"""Words, their ids, and the suffix array over those ids."""
