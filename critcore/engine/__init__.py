"""The interpreter, and the drivers that roll it, replay it and count its odds."""
