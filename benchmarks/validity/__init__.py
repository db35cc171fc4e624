"""Tries to break the laws of the reward. `make validity PARTS=--help` lists its parts."""
