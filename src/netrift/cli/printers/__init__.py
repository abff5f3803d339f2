"""Functions that turn a result into lines and tables."""
