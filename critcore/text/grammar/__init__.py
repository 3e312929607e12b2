"""English itself: clauses in either voice, numbers with units, and sentences."""
