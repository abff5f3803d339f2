"""Node and community properties."""
