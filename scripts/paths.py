"""Where the builder's own files are, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "project").is_dir()

#: The folder of mkdocs.yml, LICENSE and NOTICE.md.
PROJECT = _PACKAGE / "project" if _INSTALLED else _PACKAGE.parent
DOCS = _PACKAGE / "docs" if _INSTALLED else PROJECT / "docs"
JAVASCRIPT = DOCS / "assets" / "js"
