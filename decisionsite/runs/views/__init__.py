"""The pages of a run's life, written once for every method."""
