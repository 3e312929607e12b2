"""A table pasted into one of a system's empty places, with the edits that were made to earlier readings of it."""

from collections.abc import Iterable

from critcore.editor.merging import merged_edits
from critcore.errors import quoted
from critcore.rules.extending import unmarked
from critcore.rules.system import System
from critcore.stored.backups import HandEdits
from critcore.values import Json
from critcore.views import Caution


def with_edits(
    fresh: System, names: Iterable[str], saved: System, as_pasted: Json, edits: HandEdits | None
) -> tuple[System, System, list[Caution]]:
    """A `fresh` reading with the saved edits; the same with the preview's `edits` too; and what could not be kept.

    `names` are the pasted tables. The saved edits are how the `saved` system differs from its tables `as_pasted`.
    """
    replaced = [name for name in names if name in saved.all_tables]
    warnings = [_unknown_text(saved, name) for name in replaced if name not in as_pasted]
    tables = saved.data["tables"] | {name: as_pasted[name] for name in replaced if name in as_pasted}
    kept = fresh
    if tables != saved.data["tables"]:
        earlier = HandEdits(read=saved.data | {"tables": tables}, data=saved.data, reads=True)
        kept, lost = merged_edits(earlier, fresh, reads=True)
        warnings += lost
    edited, lost = merged_edits(edits, kept, reads=True) if edits else (kept, [])
    return kept, edited, warnings + lost


def _unknown_text(saved: System, name: str) -> Caution:
    title = quoted(saved.all_tables[name].title)
    text = f"The earlier text of {title} is not in this browser, so any edits to its rows are not kept."
    return {"text": text, "table": name, "low": None}


def patch_of(system: System, names: Iterable[str]) -> Json:
    """The house rule that puts some of a system's tables in their places, with whatever they need declared."""
    tables = {name: unmarked(system.data["tables"][name]) for name in names}
    whole = {name: one | {"rows": list(map(unmarked, one["rows"])), "replace": True} for name, one in tables.items()}
    return (system.patch or {}) | {"tables": whole}
