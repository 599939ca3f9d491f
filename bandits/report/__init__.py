"""Stored results as headlines, tables and charts."""
