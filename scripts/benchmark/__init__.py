"""Measures speed and memory, each figure as a ratio of two things measured in the same run."""
