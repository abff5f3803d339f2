"""Reading networks and node lists, and writing results."""
