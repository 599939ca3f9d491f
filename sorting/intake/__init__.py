"""Tables to problems: the examples to learn from, and a model with the alternatives to sort."""
