"""The one error that critcore raises, and the wording that its messages share."""

from collections.abc import Collection, Iterable

from critcore import limits


class CritError(ValueError):
    """A refusal. The message names the input, or the file, table and row, and says what would be accepted.

    Where it names what only a programmer types, `on_page` says the same with the labels that a page shows.
    """

    path: tuple[str, ...] = ()
    """The places that the message begins with, outermost first."""

    def __init__(self, message: str = "", *more: object, on_page: str = "") -> None:
        super().__init__(message, *more)
        self.on_page = on_page or message

    def locate(self, place: str, on_page: str = "") -> None:
        self.path, self.args = (place, *self.path), (f"{place}: {self}",)
        self.on_page = f"{on_page or place}: {self.on_page}"


class located:  # noqa: N801 (reads as a with-statement, like contextlib's)
    """Put a place in front of any refusal raised inside."""

    def __init__(self, place: str, on_page: str = "") -> None:
        self.place, self.on_page = place, on_page

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, CritError):
            error.locate(self.place, self.on_page)


def check_choice(value: object, accepted: Collection[object], what: str) -> None:
    if value not in accepted:
        advice = f"use {listed(accepted)}" if accepted else "none exists"
        raise CritError(f"unknown {what} {quoted(value)}; {advice}")


def nearest(name: object, known: Iterable[str], likeness: float = 0) -> str:
    """The known name that is most like a mistyped one, or "" if none has that `likeness`, from 0 to 1."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(as_text(name)[:100].lower(), known, 1, likeness)), "")


def unfit(name: str, label: str, given: object, advice: str, takes: str) -> CritError:
    """A value that does not fit the argument with a `name`, which is the field with a `label`."""
    on_page = f"“{label}” takes {takes}" + (f", not {quoted(given)}." if as_text(given).strip() else ".")
    return CritError(f"{name} cannot be {quoted(given)}. {advice}.", on_page=on_page)


def too_many_paths() -> CritError:
    return CritError(
        f"These tables have too many paths for exact odds, past the limit of {limits.ODDS_WORK:,} steps of work. "
        "They can still be rolled."
    )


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
