"""A Swift source tree: its projects, its syntax, and what that says of the interface."""
