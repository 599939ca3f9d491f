"""The mathematics of assignment: arrays in, arrays out."""
