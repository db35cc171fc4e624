"""Pictures of the whole page."""
