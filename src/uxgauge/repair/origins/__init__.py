"""Finds where the project's own files write the rules and the classes of a style tree."""
