"""A table file as text that a game master can edit."""

import re

from critcore.importers import foundry
from critcore.importers.coverage import settle
from critcore.importers.decode import decode
from critcore.importers.detect import read_drafts, stem
from critcore.importers.draft import OVERLAPS, Draft, DraftRow
from critcore.importers.markup import escaped

_KEPT = re.compile(r"(\[\[[0-9]+t\[[^\[\]]{1,200}\]\]\]|\[\[[^\[\]|]{1,200}\]\](?:\{[^{}|]{1,200}\})?)")


def editable_text(file: str, content: bytes) -> tuple[str, str]:
    """A file name and a text that import to the same tables. Foundry's JSON becomes Markdown."""
    text = decode(file, content)
    if not foundry.is_json(file, text):
        return file, text
    return f"{stem(file)}.md", "\n".join(map(_table, read_drafts(file, text)))


def _table(draft: Draft) -> str:
    settle(draft)
    lines = [f"# {escaped(draft.title)}", ""]
    for line in filter(None, (escaped(draft.about), OVERLAPS * draft.overlaps)):
        lines += [line, ""]
    lines += [f"| {'Roll' if draft.guessed else f'dice: {draft.dice}'} | Title | Text |", "| --- | --- | --- |"]
    lines += [f"| {row.span} | {_cell(row.title)} | {_text(row)} |" for row in draft.rows]
    return "\n".join([*lines, *([f"^{draft.id}"] if re.fullmatch(r"[a-z0-9-]+", draft.id) else []), ""])


def _text(row: DraftRow) -> str:
    return _cell(re.sub(r"(t\[[^\[\]^]{1,200})\^\w{1,40}(?=\]\]\])", r"\1", row.texts[0]))


def _cell(text: str) -> str:
    """Dice and links keep their brackets; all else is escaped."""
    pieces = _KEPT.split(text)
    return "".join(piece.replace("|", " ") if number % 2 else escaped(piece) for number, piece in enumerate(pieces))
