"""The compiled search: simulated annealing on a rule's cuts and whole weights."""
