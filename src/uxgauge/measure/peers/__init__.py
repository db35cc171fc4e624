"""Which things on a screen play the same role, and how they look and sit beside each other."""
