"""Stored results as figures, tables and charts."""
