"""Writing files that are never seen half written."""

import os
from pathlib import Path


def replace_file(path: Path, text: str) -> None:
    """Readers, other writers and a killed process all leave the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(8).hex()}")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
