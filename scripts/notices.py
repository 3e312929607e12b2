"""The licence texts that travel with the site and the single page."""

from .paths import PROJECT


def notices() -> str:
    """What is bundled and on which terms, then critcore's own licence."""
    bundled, licence = ((PROJECT / name).read_text(encoding="utf-8") for name in ("NOTICE.md", "LICENSE"))
    return f"{bundled}\n## critcore's own licence\n\n{licence}"
