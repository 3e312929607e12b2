"""The one error that critcore raises, and the wording that its messages share."""

from collections.abc import Iterable


class CritError(ValueError):
    """A refusal. The message names the input, or the file, table and row, and says what would be accepted."""


def as_text(value: object) -> str:
    """Like `str`, which fails on numbers of thousands of digits."""
    try:
        return str(value)
    except ValueError:
        return "a huge number"


def quoted(value: object, longest: int = 60) -> str:
    """Show a user's value in a message, cut short if it is long."""
    text = as_text(value)
    return f"“{text[:longest]}{'…' if len(text) > longest else ''}”"


def listed(items: Iterable[object], word: str = "or", longest: int = 40) -> str:
    """Join items as "a, b or c"."""
    texts = [str(item) for item in items]
    if len(texts) > longest:
        texts = [*texts[:longest], f"{len(texts) - longest} more"]
    return f"{', '.join(texts[:-1])} {word} {texts[-1]}" if len(texts) > 1 else "".join(texts)
