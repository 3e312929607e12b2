"""Runs in the browser before Pyodide's own start-up, and shortens it. Never imported by the builder.

The worker only passes strings to one synchronous function. Pyodide's event loop, package installer and help
texts would cost a third of the start-up, so each is replaced by the few names that its start-up looks for.
"""

import gc
import sys

# The worker turns collection on again once critcore is imported; until then nearly every object stays alive.
gc.disable()


def _provide(name: str, **members: object) -> None:
    module = type(sys)(name)
    vars(module).update(members)
    sys.modules[name] = module


def _nothing() -> None:
    """There is no event loop to start, and no installed package to list."""


def _no_event_loop(*_arguments: object) -> None:
    raise RuntimeError("critcore's browser runtime has no asyncio")


class _ImportHook:
    """Stands for the abstract base classes, whose module would import most of `importlib.resources`."""


class _Folder:
    """Stands for a `pathlib.Path`, of which only the text is read."""

    def __str__(self) -> str:
        return "/usr/lib"


_provide("asyncio", ensure_future=_no_event_loop, get_event_loop=_no_event_loop)
_provide("importlib.abc", Loader=_ImportHook, MetaPathFinder=_ImportHook)
_provide("_pyodide.docstring", get_cmeth_docstring=lambda function: function.__name__)
_provide("pyodide.code", __getattr__=lambda name: getattr(sys.modules["_pyodide._base"], name))
_provide("pyodide.webloop", _initialize_event_loop=_nothing)
_provide("pyodide._package_loader", SITE_PACKAGES=_Folder(), DSO_DIR=_Folder(), init_loaded_packages=_nothing)
