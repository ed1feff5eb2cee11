"""PDLL, through `mlir-pdll`."""

import re
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from mlir_prove.checker.drivers.tool import ToolFailure, find_tool
from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.pdl.nodes import Node
from mlir_prove.checker.rules.pdl.reader import read_patterns
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.errors import InputError, ParseError, Source

_PLACE = r'"<stdin>":([0-9]+):([0-9]+)'
_LOCATION = re.compile(rf"^(#loc[0-9]*) = loc\({_PLACE}\)", re.MULTILINE)
_ERROR = re.compile(r'^(?:loc\()?"?(.*?)"?:([0-9]+):([0-9]+)\)?: error: (.*)', re.MULTILINE)
_DECLARED = re.compile(r"([A-Za-z]\w*)\s*[:=;]")
_BOUND = re.compile(r"\blet\s+([A-Za-z]\w*)\s*(?::[^=;]*)?=\s*\Z")
_ELSEWHERE = -1


@frozen
class Compiler:
    """`includes` are searched after the file's own folder, and before MLIR's."""

    tool: str = "mlir-pdll"
    includes: tuple[Path, ...] = ()

    def patterns(self, file: Source, start: int, end: int) -> Iterator[tuple[Node, str]]:
        """Those between two offsets of `file`, each with its PDL. Included ones are left out."""
        compiled = self._compiled(file, start, end)
        offsets = {
            f"loc({name})": _offset(file, int(line), int(column))
            for name, line, column in _LOCATION.findall(compiled)
        }
        source = Source(f"the PDL of {file.name}", compiled)
        for pattern, text in read_patterns(source, lambda _, at: offsets.get(at, _ELSEWHERE)):
            if pattern.offset != _ELSEWHERE:
                for node in (*pattern.body, *pattern.body[-1].body):
                    node.label = "" if node.offset == _ELSEWHERE else _label(file, node)
                    node.offset = pattern.offset if node.offset == _ELSEWHERE else node.offset
                yield pattern, re.sub(r" loc\(#loc[0-9]*\)", "", text)

    def _compiled(self, file: Source, start: int, end: int) -> str:
        at = position_at(file, start)
        try:
            tool = find_tool(self.tool)
            own = Path(tool.path).resolve().parent.parent / "include"
            folders = [f"-I{folder}" for folder in (Path(file.name).parent, *self.includes, own)]
            text = "\n" * (at.line - 1) + file.text[start:end]
            done = tool.completed(["-x=mlir", *folders], text, may_fail=True)
        except UsageError as error:
            advice = "Debian and Ubuntu have it in mlir-22-tools, and --tool names your own"
            raise InputError(f"{error}. {advice}", at) from None
        except ToolFailure as failure:
            raise InputError(str(failure), at) from None
        if found := _ERROR.search(done.stderr):
            name, line, column, message = found.groups()
            if name == "<stdin>":
                raise ParseError(message, position_at(file, _offset(file, int(line), int(column))))
            if (literal := file.text.find(f'"{name}"', start, end)) >= 0:
                # The tool goes on without the literal, and so would make another pattern.
                if "unregistered dialect" in message:
                    message = f"{tool.name} cannot read {name}, as it knows no dialect; use PDL"
                raise ParseError(message, position_at(file, literal))
            raise ParseError(f"{name}:{line}:{column}: {message}", at)
        if done.ending:
            raise InputError(f"{tool.name} failed: {done.stderr.strip()[:400]}", at)
        return done.stdout


def _offset(file: Source, line: int, column: int) -> int:
    """The tool counts columns in bytes."""
    *above, own = file.text.split("\n")[: max(line, 1)]
    before = own.encode()[: max(column - 1, 0)].decode(errors="ignore")
    return sum(len(text) + 1 for text in above) + len(before)


def _label(file: Source, node: Node) -> str:
    """PDL has numbers for names, but its locations lead to the variables."""
    if node.kind == "operation":
        found = _BOUND.search(file.text, file.text.rfind("\n", 0, node.offset) + 1, node.offset)
    else:
        found = _DECLARED.match(file.text, node.offset)
    return found[1] if found else ""
