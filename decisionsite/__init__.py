"""The site, the command and the contract that the four decision methods share."""

__version__ = "0.2.0"
