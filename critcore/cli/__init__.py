"""The `critcore` command."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from typing import NoReturn

import critcore
from critcore.cli import files
from critcore.cli.output import Parser, say
from critcore.errors import CritError, quoted
from critcore.rules.fields import canonical
from critcore.text.outcome.odds_view import odds_text
from critcore.text.outcome.terminal import outcome_text
from critcore.text.rules.listing import rulings_text, system_data, system_text, table_data, table_text

_EXAMPLES = """examples:
  critcore systems
  critcore show wfrp1 sharp-arm
  critcore roll wfrp1 weapon=sharp wounds=2 damage=5 attack=27
  critcore roll hero location=arm --dice crit=18,6,10
  critcore roll my-table.csv --dice roll=47
  critcore odds torso weapon=basher
  critcore import my-table.csv
  critcore export wfrp4 --format foundry
"""


class _Parser(Parser):
    def error(self, message: str) -> NoReturn:
        raise CritError(f"{message}. See “{self.prog} --help”.")


def _pairs(words: Sequence[str], example: str) -> list[tuple[str, str]]:
    for word in words:
        if "=" not in word:
            raise CritError(f"{quoted(word)} needs a name and a value, such as {example}.")
    return [(canonical(name), value) for name, _, value in (word.partition("=") for word in words)]


def _inputs(arguments: argparse.Namespace) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for name, value in _pairs(arguments.inputs, "modifier=10"):
        if inputs.setdefault(name, value) != value:
            raise CritError(f"{name} is given twice, as {quoted(inputs[name])} and {quoted(value)}. Give it once.")
    return inputs


def _systems(_arguments: argparse.Namespace) -> tuple[object, str]:
    found = critcore.systems()
    lines = [f"{system.id:<10}{system.summary or system.name}" for system in found]
    return {"systems": [system_data(system) for system in found]}, "\n".join(lines)


def _show(arguments: argparse.Namespace) -> tuple[object, str]:
    system = files.system_of(arguments)
    if arguments.table is not None:
        table = system.table(arguments.table)
        data = {**table_data(system, table), "about": table.about}
        parts = [table_text(system, table)]
        if system.rulings:
            parts.append(f"For the rulings behind these rows, see “critcore show {arguments.system}”.")
    else:
        data, parts = {**system_data(system), "about": list(system.about)}, [system_text(system)]
        if len(system.tables) == 1:
            (table,) = system.tables.values()
            data["rows"] = table_data(system, table)["rows"]
            parts.append(table_text(system, table))
        parts.append(rulings_text(system))
    return data | {"rulings": list(system.rulings)}, "\n\n".join(filter(None, parts))


def _roll(arguments: argparse.Namespace) -> tuple[object, str]:
    dice: dict[str, list[str]] = {}
    for name, values in _pairs(arguments.dice, "--dice roll=37"):
        dice.setdefault(name, []).extend(values.split(","))
    outcome = critcore.roll(files.system_of(arguments), _inputs(arguments), dice, arguments.seed).to_dict()
    return outcome, outcome_text(outcome, outcome["unused"])


def _odds(arguments: argparse.Namespace) -> tuple[object, str]:
    odds = critcore.odds(files.system_of(arguments), _inputs(arguments)).to_dict()
    return odds, odds_text(odds)


def _parser() -> tuple[_Parser, dict[str, _Parser]]:
    raw = argparse.RawDescriptionHelpFormatter
    parser = _Parser(prog="critcore", description=critcore.__doc__, epilog=_EXAMPLES, formatter_class=raw)
    commands = parser.add_subparsers(metavar="COMMAND")
    made = {}
    for name, run, summary in (
        ("systems", _systems, "list the built-in systems"),
        ("show", _show, "print a system's inputs, tables and rulings, or one table"),
        ("roll", _roll, "resolve one critical"),
        ("odds", _odds, "work out the exact chances"),
        ("import", files.run_import, "read table files and say what was found"),
        ("export", files.run_export, "write tables for a virtual tabletop, a spreadsheet or your notes"),
    ):
        examples = "examples:\n" + "\n".join(line for line in _EXAMPLES.splitlines() if f"critcore {name}" in line)
        command = commands.add_parser(name, help=summary, description=summary, epilog=examples, formatter_class=raw)
        command.set_defaults(run=run, json=False)
        made[name] = command
        if name != "export":
            command.add_argument("--json", action="store_true", help="print JSON for a program")
        if name != "systems":
            command.add_argument("--text-only", action="store_true", help="do not read the rules in a file's sentences")
        if name in {"show", "roll", "odds"}:
            command.add_argument("system", help="a system's id, or a table file")
        if name in {"roll", "odds"}:
            command.add_argument(
                "inputs", nargs="*", default=[], metavar="NAME=VALUE", help="see “critcore show SYSTEM”"
            )
    made["show"].add_argument("table", nargs="?", help="a table's id")
    made["roll"].add_argument(
        "--dice", action="append", default=[], metavar="NAME=A,B", help="values for a die, in order; may be repeated"
    )
    made["roll"].add_argument("--seed", type=int, help="make the remaining dice repeatable")
    files.add_arguments(made["import"], made["export"])
    return parser, made


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. A refusal is one message on standard error and status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    words = list(sys.argv[1:] if argv is None else argv)
    parser, commands = _parser()
    try:
        if not words or words[0] not in commands:
            parser.parse_args(words or ["--help"])
        arguments = commands[words[0]].parse_intermixed_args(words[1:])
        data, text = arguments.run(arguments)
        say(json.dumps(data, indent=2) if arguments.json else text)
    except CritError as error:
        print(f"critcore: {error}", file=sys.stderr)
        return 2
    return 0
