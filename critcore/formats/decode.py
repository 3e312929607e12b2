"""Turn a file's bytes into text with plain line ends."""

import re
import unicodedata
from math import inf

from critcore.rules.files import check_size
from critcore.tables.table_draft import NoTableError, at

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LINE_END = re.compile(r"\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNSEEN = re.compile(r"[\ufeff\xad\ud800-\udfff]")
_FENCE = re.compile(r"^```[a-z]{0,12} *+$", re.MULTILINE)
_WIDE_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}


def decode(file: str, content: bytes | str) -> str:
    """Reads UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark. Drops a chat's code fences."""
    check_size(file, len(content))
    if not isinstance(content, str):
        from charset_normalizer import from_bytes

        # A table is largely figures and signs, so the tidiest reading need not be the right one. The commonest is.
        matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=2, language_threshold=inf)
        match = min(matches, key=lambda one: (one.encoding != "utf_8", one.encoding != "cp1252"), default=None)
        if match is None:
            raise _no_text(file)
        content = str(match)
    text = content.rstrip("\x1a\x00")
    if control := _CONTROL.search(text):
        raise _no_text(at(file, text.count("\n", 0, control.start()) + 1))
    text = _FENCE.sub("", _UNSEEN.sub("", _LINE_END.sub("\n", text)))
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_WIDE_DIGITS)


def _no_text(place: str) -> NoTableError:
    return NoTableError(
        f"{place}: this is not text, or it is damaged. From a spreadsheet, a document or a PDF, copy the table and "
        "paste it, or save it as CSV in UTF-8."
    )
