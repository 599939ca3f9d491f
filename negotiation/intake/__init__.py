"""Tables to problems: past purchases, and what each item costs."""
