"""The page with other data: empty lists, long values, and requests that fail."""
