"""A module for each command, which declares its options and loads no numeric library."""
