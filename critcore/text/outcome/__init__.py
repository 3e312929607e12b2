"""The result of a roll, and its odds, as words and plain data."""
