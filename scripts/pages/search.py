"""What the search looks through: every row, table and ruling, and on the site the manual. See ui/matching.js."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NotRequired, TypedDict
from urllib.parse import quote

import markdown
from markupsafe import Markup
from mkdocs.utils.meta import get_data

from critcore.text.rules.reference import ReferenceTable
from critcore.values import Json
from critcore.views import Line


class Entry(TypedDict):
    title: str
    source: str
    text: str
    go: str
    prose: NotRequired[bool]


def index_text(entries: Iterable[Entry]) -> str:
    """JSON that is also safe inside a <script>."""
    return json.dumps(list(entries), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def system_entries(system: Json, page_of: Callable[[ReferenceTable], str] | None = None) -> Iterator[Entry]:
    """`page_of` gives a table's page on the site. Without it, the addresses are those of the single page."""
    name, key = system["name"], system["id"]
    home = f"systems/{key}/" if page_of else ""
    for table in system["tables"]:
        page = page_of(table) if page_of else ""
        go = page or f"#table:{key}:{table['id']}"
        yield {"title": table["title"], "source": name, "text": table["about"], "go": go}
        for row in () if table["columns"] else table["rows"]:
            yield {
                "title": row["title"],
                "source": f"{name} · {table['title']}, {row['range']}",
                "text": "\n".join(filter(None, [row["colour"], *_texts(row["rules"])])),
                "go": f"{page}#{quote(row['anchor'])}",
            }
    prose = [(name, system["summary"], home or f"#system:{key}")]
    if system["about"]:
        prose.append(
            ("How it works", "\n".join(system["about"]), home + ("#how-it-works" if home else f"#about:{key}"))
        )
    prose += [(f"Ruling {n}", text, f"{home}#ruling:{key}:{n}") for n, text in enumerate(system["rulings"], 1)]
    for title, text, go in prose:
        yield {"title": title, "source": "System" if title == name else name, "text": text, "go": go, "prose": True}


def _texts(lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        if not line.get("label"):
            yield line["text"]
        yield from _texts(line.get("under", ()))


def manual_entries(docs_dir: Path) -> Iterator[Entry]:
    """One for each section of each page that is written by hand, so call it before any is generated."""
    for file in sorted(docs_dir.rglob("*.md")):
        body, _ = get_data(file.read_text(encoding="utf-8"))
        page = markdown.markdown(body, extensions=["attr_list", "tables", "fenced_code", "toc"])
        path = file.relative_to(docs_dir).with_suffix("")
        folder = path.parent if path.name.lower() in {"index", "readme"} else path
        parts = re.split(r'<h([12]) [^>]*?id="([^"]*)"[^>]*>(.*?)</h\1>', re.sub("<noscript>.*?</noscript>", "", page))
        for level, anchor, title, section in zip(*(parts[start::4] for start in (1, 2, 3, 4)), strict=True):
            lines = (Markup(block).striptags() for block in re.split(r"</(?:p|li|tr|pre|h\d)>", section))
            yield {
                "title": Markup(title).striptags(),
                "source": "Manual" if level == "1" else f"Manual · {Markup(parts[3]).striptags()}",
                "text": "\n".join(filter(None, lines)),
                "go": quote(folder.as_posix()) + ("/" if level == "1" else f"/#{anchor}"),
                "prose": True,
            }
