"""A fight's cards and log as words and plain data."""
