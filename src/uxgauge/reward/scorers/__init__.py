"""The built-in scorers, one module each. A docstring here is what ``uxgauge explain`` prints."""
