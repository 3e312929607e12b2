"""The `critcore` command. `arguments` reads the command line, `subcommands` does the work, and `output` writes."""

import io
import json
import sys
from collections.abc import Sequence

from critcore.cli.arguments import parse
from critcore.cli.output import say
from critcore.errors import CritError


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. A refusal is one message on standard error and status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        data, text = arguments.run(arguments)
        say(json.dumps(data, indent=2) if arguments.json else text)
    except CritError as error:
        print(f"critcore: {error}", file=sys.stderr)
        return 2
    return 0
