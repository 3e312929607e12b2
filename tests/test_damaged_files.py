"""A damaged file is refused in a game master's words, never in its parser's."""

import json
import re
from pathlib import Path

import pytest

from critcore import CritError
from critcore.formats.importing import import_files
from critcore.stored import backups

PARSERS = re.compile(r"Expect|Unterminated|Invalid|Illegal|Unclosed|Cannot|Extra data|char \d|column \d|codec|document")
TOML = 'extends = "wfrp4"\n\n[[tables.head.rows]]\nrange = "11-20"\nsteps = [{ effect = "wounds", amount = 2 }]\n'
FOUNDRY = json.dumps({"name": "Cuts", "formula": "1d2", "results": [{"range": [1, 2], "text": "Nick"}]}, indent=1)
BACKUP = (Path(__file__).parent / "backup-format-2.json").read_text(encoding="utf-8")


def open_table(name, text):
    import_files([(name, text)])


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        ("ours.toml", TOML, open_table),
        ("cuts.json", FOUNDRY, open_table),
        ("backup.json", BACKUP, lambda name, text: backups.load(name, text.encode())),
    ],
    ids=["house rules", "table", "backup"],
)
def test_a_file_cut_or_marred_anywhere_is_refused_plainly(name, text, read):
    refusals = []
    for place in range(30, len(text), len(text) // 25):
        for damaged in (text[:place], f'{text[:place]}"\\{text[place:]}'):
            try:
                read(name, damaged)
            except CritError as error:
                refusals.append(error.on_page)
    assert len(refusals) > 25
    assert [words for words in refusals if PARSERS.search(words) or name not in words] == []


def test_a_broken_line_of_toml_is_shown():
    with pytest.raises(CritError, match="line 4, “range = 11-20”, cannot be read"):
        open_table("ours.toml", TOML.replace('"11-20"', "11-20"))
