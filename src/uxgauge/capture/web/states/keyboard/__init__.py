"""Presses real keys on a live page, and follows where focus goes."""
