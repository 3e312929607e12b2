"""Parse TOML, refusing first what would cost `tomllib` minutes or gigabytes."""

import re
import tomllib

from critcore import limits
from critcore.errors import CritError, quoted
from critcore.values import Json

_PART = r"""(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"?+|'[^'\n]*+'?+)"""
_DOTTED = re.compile(
    r'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|'{3}(?:[^']++|'(?!''))*+'{0,5}|#.*'''  # These hold no keys.
    rf"|{_PART}((?:[ \t]*+\.[ \t]*+{_PART})++)?"
)


def read_toml(file: str, text: str) -> Json:
    dots = 0
    for match in _DOTTED.finditer(text):
        if match[1]:
            count = len(re.findall(_PART, match[1]))
            dots += count
            if count > limits.KEY_DOTS or dots > limits.FILE_DOTS:
                line = text.count("\n", 0, match.start()) + 1
                raise CritError(
                    f"{file}, line {line}: there are more dots than the limit of {limits.KEY_DOTS} in one key "
                    f"or {limits.FILE_DOTS:,} in all keys"
                )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise CritError(f"{file}: not valid TOML: it is nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise CritError(f"{file}: not valid TOML: {_fault(text, str(error))}") from None
    except ValueError:
        raise CritError(f"{file}: not valid TOML: it holds too long a number.") from None


def _fault(text: str, complaint: str) -> str:
    """Where a text is broken and what to look for. Before Python 3.14, only the parser's complaint has the line."""
    if not (place := re.search(r"\(at line (\d+), column \d+\)$", complaint)):
        return "it ends too soon. It was cut short, or its last line is wrong, or a quote or a bracket is never closed."
    line = text.split("\n")[int(place[1]) - 1].strip()
    advice = "Look there and just above for a missing quote, bracket, comma or =, or a name that is given twice."
    return f"line {place[1]}, {quoted(line)}, cannot be read. {advice}"
