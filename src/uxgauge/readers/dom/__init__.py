"""Chromium's DOM snapshot and accessibility tree, read into the elements of a screen."""
