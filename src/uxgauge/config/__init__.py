"""What to capture, from the command line's targets or from ``uxgauge.toml``."""
