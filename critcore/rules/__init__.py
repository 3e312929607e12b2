"""Systems as data: reading, checking and holding their inputs, tables, rows and steps."""
