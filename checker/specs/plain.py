"""Specs in plain MLIR."""

import re
from collections.abc import Hashable, Iterator

from attrs import frozen

from mlir_prove.checker.modules import Text
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.flags import Flag, with_flags
from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.checker.specs.directives import Directives, directives_in
from mlir_prove.checker.specs.pairs import check_module, check_pair
from mlir_prove.ir.errors import InputError, Position, Source

_SEPARATOR = re.compile(r"^[^\S\n]*// ?-{5,}[^\S\n]*$", re.MULTILINE)
_CODE = re.compile(r"^[^\S\n]*(?!//)(\S)", re.MULTILINE)
_SOURCE = re.compile(r"^[^/\n]*?((?:func|llvm)\.func[^@\n]*@src\b)", re.MULTILINE)


@frozen
class PlainSpec:
    """`flags` are those that a suggestion adds or drops."""

    name: str
    position: Position
    directives: Directives
    text: Text
    flags: tuple[Flag, ...] = ()
    most_checks = 1

    @property
    def content(self) -> Hashable:
        return self.text.text.strip(), self.directives

    @property
    def basis(self) -> str:
        return self.position.source.text

    def rewrite(self) -> Rewrite:
        return with_flags(Rewrite(self.text.parsed(), self.position.source), self.flags)

    def check(self) -> Result:
        if self.flags:
            return check_module(self.rewrite().module, self.directives.options)
        return check_pair(self.text, self.directives.options)

    def is_proved_by(self, result: Result) -> bool:
        return result.verdict is Verdict.PROVED


def parts_of(source: Source) -> list[tuple[int, int]]:
    """Where each part between separators starts and ends."""
    cuts = [edge for found in _SEPARATOR.finditer(source.text) for edge in found.span()]
    edges = [0, *cuts, len(source.text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def has_source(source: Source, start: int, end: int) -> bool:
    return bool(_SOURCE.search(source.text, start, end))


def read(
    source: Source, start: int, end: int, options: Options, name: str
) -> Iterator[PlainSpec | InputError]:
    """The spec between two offsets, unless they hold only comments."""
    code = _SOURCE.search(source.text, start, end) or _CODE.search(source.text, start, end)
    if code is None:
        return
    text = Text(source.text[start:end], source.name, position_at(source, start).line)
    try:
        directives = directives_in(source, start, end, options)
    except InputError as error:
        yield error
    else:
        yield PlainSpec(name, position_at(source, code.start(1)), directives, text)
