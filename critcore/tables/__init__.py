"""Turn lines and grids of cells into tables, whatever file format they came in.

Each reader gives drafts; `coverage` settles their dice, and `build` makes a system's data of them.
"""
