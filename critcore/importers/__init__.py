"""Read game masters' own tables: pasted text, CSV, Markdown, Foundry JSON, Roll20 lines and TOML.

`detect` picks a reader, which gives drafts; `coverage` settles their dice, and `build` makes a system's data of them.
"""

from critcore.importers.editable import editable_text
from critcore.importers.imported import Imported, import_files
from critcore.importers.library import read_library, read_path

__all__ = ["Imported", "editable_text", "import_files", "read_library", "read_path"]
