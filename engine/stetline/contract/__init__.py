"""What a contract is made of, parsed once for every view."""
