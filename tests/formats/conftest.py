import pytest

from critcore.formats.importing import import_files


@pytest.fixture
def imported():
    """Imports one text, by default as a paste."""
    return lambda text, file="Pasted table", **options: import_files([(file, text)], **options)


@pytest.fixture
def rows(imported):
    """The (low, high, text) of each row in a text that holds one table."""

    def read(text, file="Pasted table"):
        [table] = imported(text, file).to_dict()["tables"]
        return [(row["low"], row["high"], row["text"]) for row in table["rows"]]

    return read


@pytest.fixture
def rolled(imported):
    """The outcome of a roll on a text's tables. Keywords are inputs."""
    import critcore

    def roll(text, *faces, inline=(), **inputs):
        dice = {"roll": list(faces), "inline": list(inline)}
        return critcore.roll(imported(text).system, inputs, dice, seed=1).to_dict()

    return roll
