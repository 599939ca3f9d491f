"""Policies and their simulation: arrays in, arrays out."""
