"""A result as a few lines for a chat, in the Markdown that Discord reads. Whatever users wrote stays text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from critcore import views
from critcore.text.outcome.terminal import Shown, ShownGlance, ShownQuestion, outline_of, question_outline
from critcore.text.rules.outline import with_ruling_mark

LONGEST = 2000
"""Discord takes no longer message."""
_LEAST_ROOM = 200  # For the headline and the wounds, however long the questions are.
# What is markup anywhere; what begins a link, an emoji or a time; and what is markup at the start of a line.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?=[^\s\d])|:(?=\w+:)|^[#>+-]|(?<=\d)[.)](?= )")
_NUMBERED = re.compile(r"\d+")


class Wound(NamedTuple):
    """One part of a message, already in Markdown."""

    title: str
    colour: str
    rules: list[str]


def escaped(text: str) -> str:
    """One line that is shown as written. A backslash would not stop a mention, so a zero-width space does."""
    line = " ".join(text.split())

    def guarded(match: re.Match[str]) -> str:
        is_plain = match[0] in ".)" and not _NUMBERED.fullmatch(line, 0, match.start())
        return match[0] if is_plain else f"\\{match[0]}"

    return _MARKUP.sub(guarded, line).replace("@", "@\u200b")


def _bold(text: str) -> str:
    return f"**{escaped(text)}**" if text.strip() else ""


def _bullets(lines: Iterable[views.Line], depth: int = 0) -> Iterator[str]:
    for line in lines:
        text = f"*{escaped(line['text'])}*" if line.get("label") else escaped(with_ruling_mark(line))
        yield f"{'  ' * depth}- {text}"
        yield from _bullets(line.get("under", ()), depth + 1)


def _top(name: str, glance: views.Glance | ShownGlance, facts: Sequence[str] = ()) -> str:
    signs = [sign["text"] for sign in glance.get("headline", ())]
    lead = ": ".join(filter(None, [name.strip(), *signs[:1]]))
    return " · ".join(filter(None, [_bold(lead), *map(escaped, [*signs[1:], *facts])]))


def _questions(pending: Sequence[views.Question | ShownQuestion]) -> list[str]:
    """The lines for open questions. Equal ones are given once, with their number."""
    alike = Counter((_bold(asked["prompt"]), *_bullets(question_outline(asked))) for asked in pending)
    return ["\n".join([prompt + f" (×{count})" * (count > 1), *answers]) for (prompt, *answers), count in alike.items()]


def _size(lines: Iterable[str]) -> int:
    """A text's length as Discord measures it, in UTF-16."""
    return len(_joined(lines).encode("utf-16-le", "replace")) // 2


def _joined(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))


def _cut(text: str, room: int) -> str:
    """Cut after a whole word, so that no escape is split."""
    if _size([text]) <= room:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (room - 2)].decode("utf-16-le", "ignore")
    return re.sub(r"\s+\S{0,80}$", "", kept).rstrip("\\") + " …"


def _message(top: str, wounds: Sequence[Wound], questions: Sequence[str]) -> str:
    """One message. What does not fit is left out: first the colour, then the rules of whole wounds from the last up.

    The questions stay whole, unless they alone leave no room for the rest.
    """
    told = [_joined([" — ".join(filter(None, [title, colour])), *rules]) for title, colour, rules in wounds]
    if _size([top, *told, *questions]) > LONGEST:
        told = [_joined([title, *rules]) for title, _, rules in wounds]
    for number in range(len(wounds) - 1, 0, -1):
        if _size([top, *told, *questions]) <= LONGEST:
            break
        told[number] = f"{wounds[number].title} …".lstrip()
    room = max(LONGEST - _size(questions) - bool(questions), _LEAST_ROOM)
    return _cut(_joined([_cut(_joined([top, *told]), room), *questions]), LONGEST)


def outcome_chat(outcome: views.Outcome | Shown, name: str = "", glance: views.Glance | None = None) -> str:
    """A result as one message, without its dice or steps. In a fight, `glance` also covers earlier wounds."""
    wounds = []
    for section in outcome["sections"]:
        title = colour = ""
        if section["row"] is not None:
            row = outcome["rows"][section["row"]]
            title, colour = _bold(row["title"]), row["colour"].strip() and f"*{escaped(row['colour'])}*"
        wounds.append(Wound(title, colour, list(_bullets(outline_of(section)))))
    return _message(_top(name, glance or outcome["glance"], outcome["facts"]), wounds, _questions(outcome["pending"]))


def status_chat(status: views.Status) -> str:
    """A combatant as they stand: what is about to happen, and each wound with what is left of it."""
    effects, wounds = [*status["effects"], *status["later"]], {injury["id"] for injury in status["injuries"]}
    loose = [effect["text"] for effect in effects if effect["wound"] not in wounds]
    told = [Wound("", "", list(_bullets({"text": text} for text in (*status["next"], *loose))))]
    for injury in status["injuries"]:
        own = [effect["text"] for effect in effects if effect["wound"] == injury["id"]]
        notes = [] if injury.get("recovered") else [note for note in injury["notes"] if note != injury["title"]]
        told.append(Wound(_bold(injury["title"]), "", list(_bullets({"text": text} for text in (*own, *notes)))))
    questions = _questions([] if status["fate"] == "dead" else status["pending"])
    return _message(_top(status["name"], status["glance"]), told, questions)


def blocks_of(plain: str) -> list[tuple[str, list[str]]]:
    """An aftermath, a history or a log, taken apart into its headings with their bullets."""
    blocks = (block.split("\n") for block in plain.split("\n\n") if block)
    return [(heading, [line.removeprefix("- ") for line in bullets]) for heading, *bullets in blocks]


def blocks_chat(plain: str) -> str:
    """An aftermath, a history or a log for a chat. It may need several messages."""
    blocks = ([escaped(heading), *_bullets({"text": line} for line in lines)] for heading, lines in blocks_of(plain))
    return "\n\n".join(map("\n".join, blocks))
