"""English grammar: clauses in the second or third person, numbers with units, and sentences."""
