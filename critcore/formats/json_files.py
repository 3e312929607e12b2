"""Find the tables in JSON, at any depth, and pass them to the Foundry, Roll20 or 5etools reader."""

import json
import re
from collections.abc import Iterator
from typing import Any

from critcore.errors import CritError, quoted
from critcore.formats import five_etools, foundry, roll20
from critcore.tables.sheets import Sheet, read_sheets
from critcore.tables.table_draft import Draft, NoTableError, at
from critcore.values import Json


def is_json(file: str, text: str) -> bool:
    if re.search(r'"results" *+: *+\[', text) and not text.lstrip().startswith("<"):
        return True
    return bool(re.match(r'\s*+(?:\{\s*+["}]|\[\s*+(?:\{|\[\s*+[\["0-9]*+[\[",]|"[^\n"]*+"\s*+[,\]]))', text)) or (
        file.lower().endswith(".json") and text.lstrip()[:1] in {"{", "["}
    )


def read_json(file: str, text: str) -> list[Draft]:
    objects = list(_objects(_values(file, text)))
    if tables := [one for one, _ in objects if foundry.is_table(one)]:
        return foundry.read_foundry(file, tables)
    if tables := [one for one, _ in objects if roll20.is_table(one)]:
        return roll20.read_objects(file, tables)
    if sheets := _sheets(objects):
        return read_sheets(file, sheets)
    raise NoTableError(
        f"{file}: this JSON holds no Foundry RollTable (“results”), Roll20 table (“items”) or 5etools table (“rows”). "
        "Write one row a line instead, such as “1-3 Bruised”."
    )


def sheets_in(file: str, text: str) -> list[Sheet]:
    """The tables that have columns, which only 5etools' do."""
    return _sheets(list(_objects(_values(file, text))))


def _sheets(objects: list[tuple[Json, str]]) -> list[Sheet]:
    return [five_etools.sheet(one, name) for one, name in objects if five_etools.is_table(one)]


def _values(file: str, text: str) -> list[Any]:
    """One value, or a compendium's, one a line. There a later line replaces or deletes one with the same id."""
    values: dict[int | str, Any] = {}
    end, decoder, space = 0, json.JSONDecoder(strict=False), re.compile(r"\s*")
    try:
        while (blank := space.match(text, end)) and blank.end() < len(text):
            value, end = decoder.raw_decode(text, blank.end())
            key = value.get("_id") if isinstance(value, dict) else None
            values[key if isinstance(key, str) else end] = value
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        fault = f"is damaged or cut short at {quoted(rest.splitlines()[0], 30)}" if rest else "was cut short"
        raise CritError(f"{at(file, error.lineno)}: not valid JSON: it {fault}. Export or copy it again.") from None
    except (RecursionError, ValueError):
        raise CritError(f"{file}: not valid JSON: it is nested too deeply, or holds too long a number.") from None
    return list(values.values())


def _objects(values: list[Any]) -> Iterator[tuple[Json, str]]:
    """Each object in order, with the nearest name around it. Tables are not searched for further ones."""
    waiting: list[tuple[Any, str]] = [(values, "")]
    while waiting:
        value, name = waiting.pop()
        if isinstance(value, dict):
            name = value["name"][:200] if isinstance(value.get("name"), str) else name
            yield value, name
            is_table = foundry.is_table(value) or roll20.is_table(value) or five_etools.is_table(value)
            value = [] if is_table else list(value.values())
        if isinstance(value, list):
            waiting += [(one, name) for one in reversed(value) if isinstance(one, dict | list)]
