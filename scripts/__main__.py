"""`python -m critcore_site` is the same as `critcore-site`."""

from .cli import main

raise SystemExit(main())
