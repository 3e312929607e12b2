"""The words of injuries, effects and questions. A fight makes them once, and keeps them with each."""

from critcore.engine.effects import Effect, Words
from critcore.rules.system import System
from critcore.text.outcome.effect_words import WHO, applied_rule, words_of
from critcore.text.outcome.question_words import question_view
from critcore.text.outcome.untracked import unread
from critcore.text.rules.outline import prose
from critcore.wounds.victim import Entry, Injury, Question, Wording


def wording_of(question: Question) -> Wording:
    if isinstance(question.words, Wording):
        return question.words
    if isinstance(question.words, System):
        system = question.words
        prompt = f"{system.fields[question.name].title}?"
        about = "The critical changes what the blow does. " + (
            "Give its damage before that." if system.damage else "Work it out afresh, and give the whole amount."
        )
        return Wording(f"{prompt} {about}", prompt, about, ())
    view = question_view(*question.words, WHO)
    options = tuple((option["value"], option["label"], option["text"]) for option in view["options"])
    return Wording(view["text"], view["prompt"], view["about"], options, view.get("signed", False))


def due_text(count: int) -> str:
    return f" ({count} are due.)" if count > 1 else ""


def notes_of(injury: Injury) -> list[str]:
    return [note if isinstance(note, str) else prose([applied_rule([note], WHO)]) for note in injury.notes]


def worded(entry: Entry) -> Entry:
    """An entry with its words made once and for all, so that it no longer holds on to the roll that it came from."""
    if isinstance(entry, Injury):
        texts = tuple(notes_of(entry))
        return entry if texts == entry.notes else entry._replace(notes=texts, unread=unread(entry.notes, texts))
    if isinstance(entry, Effect):
        words = words_of(entry)
        return entry._replace(text=entry.text._replace(words=words if entry.does.unknown else Words(words.wording)))
    return entry._replace(words=wording_of(entry))
