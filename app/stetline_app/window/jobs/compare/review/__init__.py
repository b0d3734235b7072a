"""The review beside a comparison: the change list, decisions, knock-on effects and findings."""
