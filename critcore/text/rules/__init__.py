"""A table's steps as rules text."""
