"""One file format each, read into the model."""
