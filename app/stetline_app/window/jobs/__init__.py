"""The three jobs: Compare, Proofread and Transcript. None imports another."""
