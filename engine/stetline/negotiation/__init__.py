"""Answering a turn: points, the reply, merging the team's copies, and a deal's history."""
