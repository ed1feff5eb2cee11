"""One function of a module, with all that it uses, as a module of its own."""

import re
from collections import defaultdict
from collections.abc import Sequence

from attrs import evolve, frozen

from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Result
from mlir_prove.checker.symbols import File
from mlir_prove.ir.errors import Position
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax import print_op

_QUOTES_A_LINE = re.compile(r"\bline \d|:\d")


@frozen
class Excerpt:
    """`text` is a print of `module`, whose ops have their places in the whole."""

    module: Operation
    text: Text

    def places(self) -> dict[tuple[int, int, str], Position]:
        """Where each op is in `text`, by its line, column and line's text in the whole."""
        pairs = zip(self.module.walk(), self.text.parsed().walk(), strict=False)
        moves = [(old.position, new.position) for old, new in pairs if old.name == new.name]
        return {(old.line, old.column, old.line_text): new for old, new in reversed(moves)}


class Excerpts:
    """Raises `InputError` if a text cannot be read."""

    def __init__(self, before: Text, after: Text) -> None:
        roots, self._names = (before.parsed(), after.parsed()), (before.name, after.name)
        old = File(roots[0])
        self._sides = (old, roots[0]), (File(roots[1], old), roots[1])

    def of(self, function: str) -> list[Excerpt]:
        """One for each side, or none for a change that is not in a function."""
        if function not in self._sides[0][0].symbols:
            return []
        modules = [_pruned(file, root, function) for file, root in self._sides]
        return [
            Excerpt(module, Text(print_op(module).rstrip("\n") + "\n", name))
            for module, name in zip(modules, self._names, strict=True)
        ]


def _pruned(file: File, root: Operation, function: str) -> Operation:
    own = [file.symbols[function]] if function in file.symbols else []
    members: dict[Operation, dict[Operation, None]] = defaultdict(dict)
    for symbol in file.reached_from(own, by_meaning=False):
        enclosing = file.homes[symbol].enclosing
        for inner, outer in zip((symbol, *enclosing), enclosing, strict=False):
            members[outer][inner] = None

    def pruned(module: Operation) -> Operation:
        ops = sorted(members[module], key=lambda op: (op.position.line, op.position.column))
        kept = tuple([pruned(op) if op in members else op for op in ops])
        return evolve(module, regions=(Region((Block((), kept),)),))

    return pruned(root)


def moved_into(sides: Sequence[Excerpt], result: Result) -> Result | None:
    """`result` as it reads of the excerpts, or `None` if that takes checking them."""
    found = result.counterexample
    if found is None:
        return None
    words = [
        result.reason or "",
        *result.notes,
        *found.notes,
        *dict(found.origins.present()).values(),
    ]
    if any(map(_QUOTES_A_LINE.search, [*words, *[at.message for at in found.locations]])):
        return None
    tables, locations = [side.places() for side in sides], []
    for at in found.locations:
        match [
            table[key] for table in tables if (key := (at.line, at.column, at.source_line)) in table
        ]:
            case [new]:
                locations.append(
                    evolve(
                        at,
                        file=new.source.name,
                        line=new.line,
                        column=new.column,
                        source_line=new.line_text,
                    )
                )
            case _:
                return None
    before, after = (side.text.text for side in sides)
    moved = evolve(found, locations=tuple(locations))
    return evolve(result, counterexample=moved, ir_before=before, ir_after=after)
