"""Progress lines for long builds."""

import sys


def say(message: str) -> None:
    """Report a step at once, on standard output: standard error is kept for refusals."""
    encoding = sys.stdout.encoding or "ascii"
    print(message.encode(encoding, "backslashreplace").decode(encoding), flush=True)
