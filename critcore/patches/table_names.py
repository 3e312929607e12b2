"""The names of tables wherever a system's steps use them."""

from collections.abc import Iterator, Mapping

from critcore.patches.tracked_phrases import copied, steps_in
from critcore.values import Json

_NAMING_KEYS = ("roll", "read", "table")


def _steps(data: Json) -> Iterator[Json]:
    rows = (row for table in data["tables"].values() for row in table["rows"])
    return steps_in([*data.get("procedure", []), *(step for row in rows for step in row.get("steps", []))])


def rolled_on(tables: dict[str, Json]) -> set[str]:
    """The tables that some tables' rows lead to."""
    return {step[key] for step in _steps({"tables": tables}) for key in _NAMING_KEYS if key in step}


def with_table_names(data: Json, names: Mapping[str, str]) -> Json:
    """A copy of a system's data in which some tables have new names."""
    data = copied(data)
    data["tables"] = {names.get(name, name): table for name, table in data["tables"].items()}
    for step in _steps(data):
        step |= {key: names[step[key]] for key in _NAMING_KEYS if step.get(key) in names}
    return data
