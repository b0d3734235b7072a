"""The amounts, dates and parties that a contract states."""
