"""A method as a command: no database, account or worker."""
