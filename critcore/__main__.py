"""`python -m critcore` is the `critcore` command."""

from critcore.cli import main

raise SystemExit(main())
