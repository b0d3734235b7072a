"""Cross-references, and the clauses that they lead to."""
