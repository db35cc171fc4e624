"""Looks up, in the live page, where each likely defect comes from."""
