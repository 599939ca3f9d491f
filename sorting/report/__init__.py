"""Stored results as words, tables and charts."""
