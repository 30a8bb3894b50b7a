"""Live matches in the terminal."""
