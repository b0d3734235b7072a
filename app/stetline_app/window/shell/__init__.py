"""What every job uses: theme, controls, menus, stored choices, background work and saving."""
