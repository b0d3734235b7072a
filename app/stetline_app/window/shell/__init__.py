"""What every job shares: the main window, its look, the settings and background work."""
