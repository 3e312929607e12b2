"""A table's steps as rules text, in full sentences."""
