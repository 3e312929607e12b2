"""The browser's one way into critcore: JSON in, JSON out.

A request is `{"op": "module.function", …arguments}`. The reply is `{"ok": value}`, or `{"error": message}` for a
refusal. Each module loads on first use, so a page that only rolls never pays for fights or importers.
"""

import json
from importlib import import_module

from critcore.bridge import rolls
from critcore.engine.supply import DieWanted
from critcore.errors import CritError, quoted

_MODULES = ("rolls", "fights", "tables")

__all__ = ["handle", "rolls"]


def handle(request: str) -> str:
    arguments = json.loads(request)
    op = str(arguments.pop("op", ""))
    module, _, name = op.partition(".")
    try:
        operations = import_module(f"{__name__}.{module}").OPERATIONS if module in _MODULES else {}
        if name not in operations:
            raise CritError(f"There is no operation {quoted(op)}.")
        return json.dumps({"ok": operations[name](**arguments)})
    except DieWanted as wanted:
        return json.dumps({"ok": {"want": wanted.die}})
    except CritError as error:
        return json.dumps({"error": str(error)})
