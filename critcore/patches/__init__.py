"""A user's tables as a base, which is built in or read from text, and one patch that holds the edits made by hand."""
