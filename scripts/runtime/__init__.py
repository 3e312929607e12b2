"""Fetches, trims and compiles the Python that runs in the browser."""
