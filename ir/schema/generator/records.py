"""TableGen's records, as `llvm-tblgen --dump-json` gives them."""

import json
import subprocess
from pathlib import Path
from typing import Any

LLVM = Path("/usr/lib/llvm-22")


class Unknown(Exception):
    """A definition uses something that the generator cannot reduce."""


class Record:
    def __init__(self, records: dict[str, Any], name: str) -> None:
        self.name = name
        self._records = records
        self._fields: dict[str, Any] = records[name]

    def __getitem__(self, field: str) -> Any:
        """References become records, and a dag a list of named records. `None` if it is unset."""
        return self._resolved(self._fields.get(field))

    def code(self, field: str) -> str:
        return " ".join((self[field] or "").split())

    def is_a(self, *classes: str) -> bool:
        return self.name in classes or any(c in self._fields["!superclasses"] for c in classes)

    def all_of(self, class_name: str) -> "list[Record]":
        """The records of that class in the same file."""
        return instances(self._records, class_name)

    def _resolved(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._resolved, value))
        if not isinstance(value, dict):
            return value
        if value["kind"] == "dag":
            return [(name, self._resolved(argument)) for argument, name in value["args"]]
        return Record(self._records, value["def"])


def instances(records: dict[str, Any], class_name: str) -> list[Record]:
    return [Record(records, name) for name in records["!instanceof"].get(class_name, ())]


def ops_in(sources: str, llvm: Path) -> list[Record]:
    """`sources` is a path under MLIR's headers, then any other files of the same folder."""
    first, *others = sources.split()
    path = llvm / "include" / "mlir" / first
    ops = []
    for file in (path, *map(path.with_name, others)):
        command = [llvm / "bin" / "llvm-tblgen", "--dump-json", "-I", llvm / "include", file]
        ops += instances(json.loads(subprocess.check_output(list(map(str, command)))), "Op")
    return ops
