"""What a clause number is, typed or automatic: its forms, its value and its level."""
