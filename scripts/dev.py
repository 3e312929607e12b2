"""Sets up a checkout and then serves, tests, lints or measures it. Needs only Python 3.11 or later and Node.js.

    python scripts/dev.py serve [--port 8080]
    python scripts/dev.py test [--quick] [pytest's arguments]
    python scripts/dev.py lint
    python scripts/dev.py bench

Each command first installs what it lacks: Python packages into .venv, JavaScript tools into node_modules, and
browsers for `test` and `bench`. `test --quick` leaves out what needs a browser or a build of the site.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
#: The browser runtime's Python. With it the build compiles by pyodide-build's py-compile; with any other, under Node.
PREFERRED_PYTHON = "3.13"
#: A file's tests stay together, and so share its fixtures. tests/conftest.py puts the files in order.
IN_PARALLEL = ("--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder")

Command = Sequence[str | Path]


def venv_program(venv: Path, name: str) -> Path:
    """Where a virtual environment keeps one of its programs."""
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


PYTHON = venv_program(VENV, "python")


def find_python(version: str) -> str | None:
    """A working Python of this minor version, such as "3.13": this one, or one from PATH, `py` or pyenv."""
    probe = "import ensurepip, sys; print('%d.%d' % sys.version_info[:2], sys.executable)"
    for command in _python_candidates(version):
        found, _, program = _output([*command, "-c", probe]).partition(" ")
        if found == version:
            return program
    return None


def _python_candidates(version: str) -> Iterator[Command]:
    yield [sys.executable]
    yield [f"python{version}"]
    yield ["py", f"-{version}"]
    pyenv = Path(os.environ.get("PYENV_ROOT") or _output(["pyenv", "root"]) or Path.home() / ".pyenv")
    for folder in sorted(pyenv.glob(f"versions/{version}.*"), reverse=True):
        yield [folder / "python.exe" if os.name == "nt" else folder / "bin" / "python"]


def _output(command: Command) -> str:
    """What the command prints; nothing if it is missing or fails."""
    program = shutil.which(command[0])
    if program is None:
        return ""
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run([program, *command[1:]], capture_output=True, env=environment, check=False)
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()


def _call(command: Command) -> int:
    program = shutil.which(command[0])
    if program is None:
        raise SystemExit(f"`{command[0]}` is not on PATH. This project needs Python 3.11 or later, and Node.js.")
    return subprocess.call([program, *command[1:]], cwd=ROOT)


def _set_up(what: str, command: Command) -> None:
    print(f"Setting up {what}", flush=True)
    if _call(command):
        raise SystemExit(f"Could not set up {what}; the messages above say why.")


def _set_up_once(what: str, command: Command, *, recipe: Path, stamp: Path) -> None:
    """Run the command unless it has succeeded since `recipe` last changed."""
    digest = hashlib.sha256(recipe.read_bytes() + os.fsencode(ROOT)).hexdigest().encode()
    if not stamp.is_file() or stamp.read_bytes() != digest:
        _set_up(what, command)
        stamp.write_bytes(digest)


def _install_python(extra: str) -> None:
    if not _output([PYTHON, "-m", "pip", "--version"]):
        _set_up(".venv", [find_python(PREFERRED_PYTHON) or sys.executable, "-m", "venv", "--clear", VENV])
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]"]
    _set_up_once("Python packages", [PYTHON, *install], recipe=ROOT / "pyproject.toml", stamp=VENV / f".has-{extra}")


def _install_tools() -> None:
    _install_python("dev")
    stamp = ROOT / "node_modules" / ".installed"
    _set_up_once("JavaScript tools", ["npm", "ci"], recipe=ROOT / "package-lock.json", stamp=stamp)


def _install_browsers() -> None:
    _install_tools()
    _set_up("browsers", [PYTHON, "-m", "critcore_site.browsers"])


def serve(arguments: Sequence[str]) -> int:
    _install_python("site")
    return _call([PYTHON, "-m", "critcore_site", "serve", *arguments])


def test(arguments: Sequence[str]) -> int:
    if "--quick" in arguments:
        _install_tools()
    else:
        _install_browsers()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each Python that a test starts would compile anew.
    return _call([PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments])


def bench(arguments: Sequence[str]) -> int:
    _install_browsers()
    return _call([PYTHON, "-m", "critcore_site.benchmark", *arguments])


def lint(arguments: Sequence[str]) -> int:
    if arguments:
        raise SystemExit("lint takes no arguments.")
    _install_tools()
    tsc = ["node", "node_modules/typescript/bin/tsc", "--project"]
    checks: dict[str, Command] = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "layers": [venv_program(VENV, "lint-imports"), "--no-cache"],
        "eslint": ["node", "node_modules/eslint/bin/eslint.js", "--max-warnings=0"],
        "prettier": ["node", "node_modules/prettier/bin/prettier.cjs", "--check", "**/*.{js,ts,css}"],
        "tsc": [*tsc, "tsconfig.json"],
        "tsc (workers)": [*tsc, "tsconfig.workers.json"],
    }
    failed = [name for name, command in checks.items() if _call(command)]
    print(f"Failed: {', '.join(failed)}" if failed else f"Passed: {', '.join(checks)}")
    return 1 if failed else 0


def main() -> int:
    commands = {command.__name__: command for command in (serve, test, lint, bench)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=commands)
    command = parser.parse_args(sys.argv[1:2]).command
    try:
        return commands[command](sys.argv[2:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
