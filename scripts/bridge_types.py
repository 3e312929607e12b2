"""Writes the TypeScript types of the bridge from its Python ones: `python -m critcore_site.bridge_types`."""

import json
from collections.abc import Callable, Iterable
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from critcore import bridge

TARGET = Path(__file__).resolve().parent.parent / "docs" / "assets" / "js" / "bridge.d.ts"
_HEAD = "// Made from critcore.bridge by `python -m critcore_site.bridge_types`. Change the Python, not this file."
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}


class _Writer:
    def __init__(self) -> None:
        self.records: dict[str, type] = {}
        self.declared: list[str] = []

    def type_of(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if is_typeddict(hint):
            return self.record(hint)
        if origin in (Union, UnionType, Literal):
            return " | ".join(dict.fromkeys(map(json.dumps if origin is Literal else self.type_of, parts)))
        if origin is dict:
            return f"Record<{self.type_of(parts[0])}, {self.type_of(parts[1])}>"
        if origin is list:
            entry = self.type_of(parts[0])
            return f"({entry})[]" if " | " in entry else f"{entry}[]"
        return f"[{', '.join(map(self.type_of, parts))}]" if origin is tuple else _PLAIN[hint]

    def members(self, hints: Iterable[tuple[str, object, bool]]) -> list[str]:
        return [
            f"{key if key.isidentifier() else json.dumps(key)}{'' if needed else '?'}: {self.type_of(hint)}"
            for key, hint, needed in hints
        ]

    def record(self, record: Any) -> str:
        name: str = record.__name__
        if name not in self.records:
            self.records[name] = record
            hints = [(key, hint, key in record.__required_keys__) for key, hint in get_type_hints(record).items()]
            self.declared.append(_interface(name, self.members(hints)))
        if self.records[name] is not record:
            raise TypeError(f"The bridge has two types called {name}. Rename one.")
        return name

    def operation(self, module: str, function: Callable[..., object]) -> str:
        hints, (_session, *parameters) = get_type_hints(function), signature(function).parameters.values()
        takes = "; ".join(
            self.members((one.name, hints[one.name], one.default is Parameter.empty) for one in parameters)
        )
        return f'"{module}.{function.__name__}": {{ takes: {{ {takes} }}; gives: {self.type_of(hints["return"])} }}'


def _interface(name: str, members: Iterable[str]) -> str:
    return "".join([f"interface {name} {{\n", *(f"  {member};\n" for member in members), "}"])


def declarations() -> str:
    writer = _Writer()
    operations = [
        writer.operation(module, function)
        for module in bridge.MODULES
        for function in import_module(f"{bridge.__name__}.{module}").OPERATIONS
    ]
    return "\n\n".join([_HEAD, _interface("Operations", operations), *sorted(writer.declared)]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
