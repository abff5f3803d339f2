"""What each function found, as plain data and tables. Nothing here runs a detection or draws."""
