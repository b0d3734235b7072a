"""What speech recognisers write: JSON, and tables of segments."""
