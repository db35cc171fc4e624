"""Drivers that turn a live app into a run folder. Nothing else touches a browser or a clock."""
