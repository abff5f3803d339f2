"""A module for each suite, with a function `run()` that prints its table."""
