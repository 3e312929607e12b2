"""`python -m critcore_site.benchmark` prints a Markdown table of the measures."""

import argparse
import os
import platform

from . import browser, native

_PARTS = {"native": native.measures, "browser": browser.measures}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python scripts/dev.py bench", description=__doc__)
    parser.add_argument("--only", choices=list(_PARTS), help="run one half")
    parser.add_argument("--repeats", type=int, default=7, help="samples for each median (default: 7)")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Ours | Against | Ratio | Target |\n|---|---|---|---|---|")
    for name, measures in _PARTS.items():
        if options.only in (None, name):
            for measure in measures(options.repeats):
                print(measure.row(), flush=True)


main()
