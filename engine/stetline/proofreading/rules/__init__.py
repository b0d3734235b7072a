"""One rule a file. Each has `check(contract, options)`, and only judges."""
