"""Tell a file's format from its content, and read it into drafts."""

import re

from critcore.formats import html, json_files, markdown, roll20
from critcore.formats.not_tables import refuse_others
from critcore.formats.plain_text import read_text
from critcore.tables.inline import tidy
from critcore.tables.sheets import markdown_of, read_sheets
from critcore.tables.table_draft import Draft, NoTableError, kept

_TOML = re.compile(
    r"^[ \t]*+(?:\[\[?(?:tables|inputs|tests|clauses|effects)\.[^\n]{1,200}\]"
    r"|\[tables\]|format *= *[0-9]|tables[\w.-]* *=)",
    re.MULTILINE,
)


def stem(file: str) -> str:
    """A file's name without its folder and extension."""
    return re.sub(r"\.[A-Za-z][A-Za-z0-9]{0,7}\Z", "", re.split(r"[/\\]", file)[-1]) or file


def is_toml(file: str, text: str) -> bool:
    return bool(_TOML.search(text)) or (
        file.lower().endswith(".toml") and bool(re.search(r"^[\w-]++ *+=|^\[", text, re.MULTILINE))
    )


def read_drafts(file: str, text: str) -> list[Draft]:
    """The tables in any format but TOML. Each has a title and at least one row."""
    return titled(file, read_blocks(file, text))


def titled(file: str, blocks: list[Draft]) -> list[Draft]:
    """The tables among a file's blocks. Those without a title are named after the file."""
    drafts = kept(blocks)
    if not drafts:
        raise NoTableError(
            f"{file}: there is no table in it. Write one row a line, such as “1-3 Bruised”, or paste a spreadsheet."
        )
    name = tidy(re.sub(r"[-_]", " ", stem(file)))
    tables = [draft for draft in drafts if not draft.family or draft is draft.family[0]]
    for number, table in enumerate(tables, 1):
        if table.id:
            table.aliases.append(f"{name} {table.id}")
        if number == 1:
            table.aliases.append(name)
        fallback = name[:1].upper() + name[1:] + (f" {number}" if len(tables) > 1 else "")
        for draft in table.family or [table]:
            draft.title = draft.title or fallback or "Table"
    return drafts


def read_blocks(file: str, text: str) -> list[Draft]:
    """A file's tables in order, with the blocks that are skipped among them."""
    if html.is_html(file, text):
        if sheets := html.sheets_in(file, text):
            return read_sheets(file, sheets)
        raise NoTableError(
            f"{file}: this web page has no table with ranges or headings. Open it, copy the rows and paste them."
        )
    if json_files.is_json(file, text):
        return json_files.read_json(file, text)
    if roll20.is_roll20(text):
        return roll20.read_roll20(file, text)
    text = html.without_html_tables(file, text)
    refuse_others(file, text)
    return read_text(file, markdown.as_written(text))


def as_markdown(file: str, text: str) -> str:
    """The tables of a web page or of 5etools, with all their cells. Empty for any other format."""
    if html.is_html(file, text):
        return markdown_of(html.sheets_in(file, text))
    return markdown_of(json_files.sheets_in(file, text)) if json_files.is_json(file, text) else ""
