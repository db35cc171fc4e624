"""Two rewards to a verdict."""
