"""Login, mocks, steps, and waiting until the page has settled."""
