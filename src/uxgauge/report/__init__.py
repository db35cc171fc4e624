"""Results, rendered for people."""
