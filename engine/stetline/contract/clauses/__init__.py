"""The outline of a contract, and its clauses by number."""
