"""Tables to arms and logs."""
