"""Uses a page's controls, and judges what they open."""
