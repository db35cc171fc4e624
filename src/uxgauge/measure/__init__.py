"""Measurements that scorers share. Each is computed once for a screen."""
