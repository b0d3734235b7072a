"""All that leaves a comparison."""
