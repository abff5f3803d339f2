"""The graph: compressed adjacency arrays and node labels."""
