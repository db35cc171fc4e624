"""The page in a window of every width."""
