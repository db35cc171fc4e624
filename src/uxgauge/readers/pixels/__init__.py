"""A bare screenshot, segmented into the same elements that a DOM gives. Lengths here are pixels unless named."""
