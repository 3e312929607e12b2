"""Renders every system into pages with Jinja: Markdown for the site, and one HTML page for the export."""

from .render import single_page, write_pages

__all__ = ["single_page", "write_pages"]
