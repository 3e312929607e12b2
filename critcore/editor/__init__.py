"""The row editor: the form for one row, and the patch that saving it makes."""
