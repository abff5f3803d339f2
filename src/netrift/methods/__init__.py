"""Ways to choose the nodes to remove."""
