"""Changing tables by hand: the row editor's form, and a set's edits when its text is read again."""
