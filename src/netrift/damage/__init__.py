"""The one place where a node set is scored, with its baselines and verdict."""
