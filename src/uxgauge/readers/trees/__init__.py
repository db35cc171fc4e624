"""Accessibility trees of native apps: reading each tool's dump, and laying one over its screenshot."""
