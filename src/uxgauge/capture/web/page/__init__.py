"""The JavaScript that runs in pages: one library of shared functions, and the hooks."""
