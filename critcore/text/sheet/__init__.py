"""Rows in few words, for the game master's screen sheet."""
