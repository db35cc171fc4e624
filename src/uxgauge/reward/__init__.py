"""The reward: scorers, and their aggregation over the matrix."""
