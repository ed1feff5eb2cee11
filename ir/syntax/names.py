"""The names that values are printed with: the user's, unless they are malformed or clash."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.syntax.scanner import NAME

_VALID = re.compile(f"%{NAME}")


class Names:
    def __init__(self, root: Operation) -> None:
        self._spellings: dict[Value, str] = {}
        self._visible: set[str] = set()
        self._counters: dict[str, Iterator[int]] = {}
        operations = list(root.walk())
        blocks = [block for op in operations for region in op.regions for block in region.blocks]
        defined = {value for op in operations for value in op.results}
        defined.update(value for block in blocks for value in block.arguments)
        outer = dict.fromkeys(v for op in operations for v in op.operands if v not in defined)
        self._reserved = {value.name.partition("#")[0] for value in (*defined, *outer)}
        self._name_outer(list(outer))
        self._name_results(root.results)
        self._name_regions(root)

    def __getitem__(self, value: Value) -> str:
        return self._spellings[value]

    def definitions(self, results: Sequence[Value]) -> str:
        """What stands before an op's `=`."""
        groups = Counter(self[value].partition("#")[0] for value in results)
        return ", ".join(base if size == 1 else f"{base}:{size}" for base, size in groups.items())

    def _name_outer(self, values: list[Value]) -> None:
        taken: set[str] = set()
        for value in values:
            base, _, number = value.name.partition("#")
            if (
                _VALID.fullmatch(base)
                and (not number or number.isdecimal())
                and value.name not in taken
            ):
                taken.add(value.name)
                self._visible.add(base)
                self._spellings[value] = value.name
            else:
                self._spellings[value] = self._claim(value.name)

    def _name_regions(self, op: Operation) -> None:
        for region in op.regions:
            # A block may use what a later one defines, so inner regions avoid all of these names.
            claimed = [name for block in region.blocks for name in self._name_block(block)]
            for block in region.blocks:
                for inner in block.operations:
                    self._name_regions(inner)
            self._visible.difference_update(claimed)

    def _name_block(self, block: Block) -> list[str]:
        claimed = [self._claim(value.name) for value in block.arguments]
        self._spellings.update(zip(block.arguments, claimed, strict=True))
        return claimed + [
            name for op in block.operations for name in self._name_results(op.results)
        ]

    def _name_results(self, results: Sequence[Value]) -> list[str]:
        claimed, start = [], 0
        while start < len(results):
            base, size = results[start].name.removesuffix("#0"), 1
            while start + size < len(results) and results[start + size].name == f"{base}#{size}":
                size += 1
            claimed.append(name := self._claim(base))
            for number, value in enumerate(results[start : start + size]):
                self._spellings[value] = name if size == 1 else f"{name}#{number}"
            start += size
        return claimed

    def _claim(self, name: str) -> str:
        if name in self._visible or not _VALID.fullmatch(name):
            stem = re.sub(r"[^A-Za-z0-9_$.-]", "_", name.removeprefix("%"))
            name = stem = f"%v{stem}" if not stem or stem[0].isdigit() else f"%{stem}"
            numbers = self._counters.setdefault(stem, count(1))
            while name in self._visible or name in self._reserved:
                name = f"{stem}_{next(numbers)}"
        self._visible.add(name)
        return name
