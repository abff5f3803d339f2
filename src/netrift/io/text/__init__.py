"""Delimited text: its layout, and its fields as labels and numbers."""
