"""Convert between plain text and Markdown or forum markup. A bold lead-in is a row's title."""

import re
from html import unescape

from critcore.tables.inline import GUARD, lead_title, tidy

_LEAD = re.compile(r"(\*\*\*?|__)(?P<stars>(?:\\.|[^\\]){1,300}?)\1|\[b\](?P<code>.{1,300}?)\[/b\]", re.IGNORECASE)
_MARKDOWN = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|(?P<entity>&#?\w{1,10};)|(?P<gap><br ?/?>)"
    r"|(?P<kept>`[^`]{1,300}`|\[\[ ?[0-9]{0,9}t\[[^\[\]]{1,200}\] ?\]\]|\[\[[-+*/ ()0-9dD%!>oe]{1,80}\]\])"
    r"|!\[[^\[\]]{0,300}\]\([^()]{1,900}\)"
    r"|\[(?P<linked>[^\[\]]{1,300})\]\((?:[^()\s]|\([^()\s]{0,99}\)){1,900}+(?: \S[^()]{0,99}['\"])?\)"
    r"|!?\[\[(?!/)(?:[^\[\]|]{1,200}\|)?(?P<wiki>[^\[\]|]{1,200})\]\]"
    r"|(?<![\w*])(?P<mark>\*{1,3}|_{1,2})(?P<stressed>(?![\s*_])(?:\\.|[^\\*]){1,300}?)(?<!\s)(?P=mark)(?![0-9*_])"
    r"(?:(?<=\*)|(?!\w))"
)
_KEPT = re.compile(
    r"(\[\[[0-9d]+t\[[^\[\]]{1,200}\]\]\]|\[\[[^\[\]|]{1,200}\]\](?:\{[^{}|]{1,200}\})?|`dice: ?[^`|]{1,200}`)"
)
_ENTITIES = {"<": "&lt;", "&": "&amp;", "$": "&#36;", "~": "&#126;", "%%": "%&#37;", "==": "=&#61;"}


def escaped(text: str) -> str:
    """Text that Markdown shows as it was typed."""
    signs = r"[\\|*_`\[\]{}#<$~]|&(?=#?\w+;)|%%|=="
    return re.sub(signs, lambda sign: _ENTITIES.get(sign[0]) or f"\\{sign[0]}", text)


def as_cell(text: str) -> str:
    """Text for a Markdown table. Dice and links to tables keep their marks; all else is escaped."""
    pieces = _KEPT.split(text)
    return "".join(piece.replace("|", " ") if number % 2 else escaped(piece) for number, piece in enumerate(pieces))


def plain(text: str) -> str:
    """Markdown as the words that it shows. HTML stays as typed."""
    return tidy(_MARKDOWN.sub(_shown, text))


def _shown(match: re.Match[str]) -> str:
    if match["escaped"]:
        return match["escaped"] + (GUARD if match["escaped"] in "[`" else "")
    if match["entity"]:
        return unescape(match["entity"])
    if inner := match["stressed"] or match["linked"]:
        return _MARKDOWN.sub(_shown, inner)
    if match["wiki"]:
        return re.sub(r"[#^]+", " ", match["wiki"]).strip()
    return match["kept"] or " "


def split_lead(text: str, *, markdown: bool) -> tuple[str, str]:
    """The title in a bold lead-in, if there is one, and the whole text."""
    lead = _LEAD.match(text)
    if not lead:
        return "", plain(text) if markdown else text
    title, rest = lead["stars"] or lead["code"], text[lead.end() :]
    if markdown:
        title, rest = plain(title), " " * rest.startswith(" ") + plain(rest)
    return lead_title(title), title + rest
