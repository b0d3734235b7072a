"""Sentence boundaries by rule voting, with the votes behind each decision."""
