"""Rubric v1: one module a check, and the findings file that they feed."""
