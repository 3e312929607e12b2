"""Lines and grids as tables, whatever format they came in.

Each reader gives drafts; `coverage` settles their dice, and `build` makes a system's data of them.
"""
