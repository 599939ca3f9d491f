"""The JSON API, written once from the method contract."""
