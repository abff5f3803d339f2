"""Altair charts, from plain tables and partitions."""
