"""Read the rules in a table's sentences.

`lexicon` makes words of a text, `terms` finds the phrases among them, `sentences` joins those into steps, and `rows`
weighs what a row's texts say together. All the English is in `words.toml` and `phrases.toml`.
"""

from critcore.reading.needs import needs_of
from critcore.reading.rows import Meaning, is_aspect, read_rows

__all__ = ["Meaning", "is_aspect", "needs_of", "read_rows"]
