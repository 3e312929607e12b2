"""File formats, in and out: one module for each, with `detect` to tell them apart.

`importing` reads files into a system, and `exporting` writes a system as files.
"""
