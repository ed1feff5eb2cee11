"""Specs in plain MLIR."""

import re
from collections.abc import Hashable, Iterator

from attrs import frozen

from mlir_prove.checker.modules import Text
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.specs.directives import Directives, directives_in
from mlir_prove.checker.specs.pairs import check_pair
from mlir_prove.ir.errors import InputError, Position, Source

_SEPARATOR = re.compile(r"^[^\S\n]*// ?-{5,}[^\S\n]*$", re.MULTILINE)
_CODE = re.compile(r"^[^\S\n]*(?!//)(\S)", re.MULTILINE)
_SOURCE = re.compile(r"^[^/\n]*?((?:func|llvm)\.func[^@\n]*@src\b)", re.MULTILINE)


@frozen
class PlainSpec:
    name: str
    position: Position
    directives: Directives
    text: Text
    instance_count = 1

    @property
    def content(self) -> Hashable:
        return self.text.text.strip(), self.directives

    def check(self) -> Result:
        return check_pair(self.text, self.directives.options)

    def is_proved_by(self, result: Result) -> bool:
        return result.verdict is Verdict.PROVED


def read(source: Source, options: Options) -> Iterator[PlainSpec | InputError]:
    """Each part between separators, unless it holds only comments."""
    cuts = [edge for found in _SEPARATOR.finditer(source.text) for edge in found.span()]
    edges = [0, *cuts, len(source.text)]
    count = 0
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        code = _SOURCE.search(source.text, start, end) or _CODE.search(source.text, start, end)
        if code is None:
            continue
        count += 1
        text = Text(source.text[start:end], source.name, position_at(source, start).line)
        try:
            directives = directives_in(source, start, end, options)
        except InputError as error:
            yield error
        else:
            name = f"src#{count}" if cuts else "src"
            yield PlainSpec(name, position_at(source, code.start(1)), directives, text)
