"""Make one system of some files."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from critcore.errors import CritError, listed, located, quoted
from critcore.formats.arrangement import Arrangement
from critcore.formats.decode import decode
from critcore.formats.detect import is_toml, read_drafts, stem
from critcore.rules.fields import canonical
from critcore.rules.ids import slug
from critcore.rules.load import base_of, from_data, from_toml
from critcore.rules.system import System
from critcore.rules.toml import read_toml
from critcore.rules.toml_text import dumps
from critcore.tables import die
from critcore.tables.build import Builder
from critcore.tables.places import give_places
from critcore.tables.row_rules import read_notes, read_rules
from critcore.tables.table_draft import Draft, check_rows, check_tables
from critcore.tables.warnings import cautions
from critcore.text.rules.listing import table_data
from critcore.values import Json
from critcore.views import TableWarning

_DECLARATIONS = ("inputs", "tests", "groups", "effects", "conditions")


class Imported(NamedTuple):
    """A system, its warnings (`text`, `table`, `low`), and the ids of the tables whose die is a guess."""

    system: System
    warnings: list[TableWarning]
    guessed: frozenset[str] = frozenset()

    def to_dict(self) -> Json:
        system = self.system
        tables = [
            {**table_data(system, table), "guessed": table.id in self.guessed} for table in system.tables.values()
        ]
        texts = [warning["text"] for warning in self.warnings]
        return {"id": system.id, "name": system.name, "tables": tables, "warnings": texts, "notes": self.warnings}


class _Reading(NamedTuple):
    text_only: bool
    pool: str
    base: System | None

    def of(self, builder: Builder, dice: Mapping[str, str], beside: Sequence[Json] = ()) -> Json:
        data = builder.data(dice)
        return data if self.text_only else read_notes(data, self.base, self.pool, beside)


def import_files(
    files: Sequence[tuple[str, bytes | str | Arrangement]],
    *,
    name: str | None = None,
    dice: Mapping[str, str] | None = None,
    marked: bool = True,
    text_only: bool = False,
    pool: str = "",
    base: System | None = None,
) -> Imported:
    """One system from (file name, content) pairs, with their links followed.

    A content may be a text that the user has arranged.
    `dice` replaces dice by table id; the id "" stands for every table. Unless `marked`, tables with names in
    other scripts are only numbered: "table", "table-2". The rules in the sentences are read unless it is `text_only`;
    `pool` names what their damage comes off, and `base` is a system whose tests and conditions they are to use.
    """
    if not files:
        raise CritError("There is no file to import.")
    texts: dict[str, str] = {}
    drafts: list[Draft] = []
    for file, content in files:
        if isinstance(content, Arrangement):
            drafts += content.drafts()
        elif is_toml(file, text := decode(file, content)):
            texts[f"{file} ({len(texts) + 1})" if file in texts else file] = text
        else:
            drafts += read_drafts(file, text)
        check_tables(len(drafts), file)
        check_rows(sum(len(draft.rows) for draft in drafts), file)
    if not drafts and not texts:
        raise CritError("Every table is left out. Put one back.")
    chosen = {canonical(table_id): text for table_id, text in (dice or {}).items() if text.strip()}
    how = _Reading(text_only, pool, base)
    system = _with_toml(texts, drafts, name, chosen, how) if texts else _plain(drafts, name, chosen, how, marked=marked)
    for table_id in chosen.keys() - {"", *system.short_ids}:
        raise CritError(
            f"There is no table {quoted(table_id)} to give a die. Choose {listed(system.tables)}.",
            on_page=f"The dice {quoted(chosen[table_id])} are for a table that is no longer here. Empty their field.",
        )
    return Imported(system, cautions(drafts), frozenset(draft.id for draft in drafts if draft.guessed))


def _plain(drafts: list[Draft], name: str | None, dice: Mapping[str, str], how: _Reading, *, marked: bool) -> System:
    builder = Builder(drafts, {}, marked=marked)
    data = how.of(builder, dice)
    if base := how.base:
        data |= {name: base.data.get(name, {}) | data.get(name, {}) for name in _DECLARATIONS}
    first = builder.by_id[next(iter(data["tables"]))]
    files = list(dict.fromkeys(draft.file for draft in drafts))
    several = len(files) == 1 and len(drafts) > max(len(first.family), 1)
    name = name or (stem(first.file) if several else first.title)
    return from_data({"id": slug(name), "name": name} | data, listed(files, "and", 3))


def _with_toml(
    texts: dict[str, str], drafts: list[Draft], name: str | None, dice: Mapping[str, str], how: _Reading
) -> System:
    """TOML files come first and keep their procedure. Their steps may roll on the other files' tables."""
    name = name or stem(next(iter(texts)).removesuffix("/system.toml"))
    if not drafts and not dice and not any("rules" in text for text in texts.values()):
        return from_toml(texts, name)
    parts = {file: read_toml(file, text) for file, text in texts.items()}
    for file, part in parts.items():
        with located(file):
            how = how._replace(base=base_of(part) or how.base)
    titles: dict[str, str] = {}
    inputs: list[str] = list(how.base.fields) if how.base else []
    for file, written in parts.items():
        try:
            titles |= {key: str(table.get("title", key)) for key, table in written.get("tables", {}).items()}
            inputs += written.get("inputs", {})
            with located(file):
                part = read_rules(written, how.base, how.pool, list(parts.values()), text_only=how.text_only)
        except (RecursionError, AttributeError, TypeError):
            return from_toml({file: texts[file]}, name)  # The loader says what is wrong with it.
        for table_id in part.get("tables", {}):
            with located(f"{file}, table {table_id}", f"{file}, table {quoted(titles[table_id])}"):
                given = dice.get(table_id, dice.get(""))
                part["tables"][table_id] |= {"dice": die.normalised(given)} if given else {}
        if part != written:
            parts[file], texts[file] = part, dumps(part)
    if drafts:
        if how.base:
            give_places(drafts, how.base)
        data = how.of(Builder(drafts, titles, inputs), dice, list(parts.values()))
        if titles or how.base:
            del data["procedure"]
        texts[listed(dict.fromkeys(draft.file for draft in drafts), "and", 3) + " "] = dumps(data)
    return from_toml(texts, name)
