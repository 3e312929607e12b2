import pytest

from critcore.rules.load import from_data


@pytest.fixture(scope="session")
def homebrew():
    """Makes a system with one table, from the steps of each row. Its die has a side for each."""

    def make(*rows, table=(), **system):
        made = [{"range": number, "title": f"Row {number}", "steps": steps} for number, steps in enumerate(rows, 1)]
        tables = {"mine": {"dice": f"d{len(rows)}", "rows": made, **dict(table)}}
        return from_data({"inputs": {"grit": {"min": 0}}, "tables": tables} | system, "mine.toml")

    return make
