"""Reading the RUN lines of a lit test, with lit's own parsers."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen
from lit import ShUtil, TestRunner

from mlir_prove.checker.modules import Text

# These stand for paths until a line is split into words, since a path may hold any character.
_FOLDER, _NAME, _STEM, _SCRATCH = "\ue000", "\ue001", "\ue002", "\ue003"
_PATHS = {"s": f"{_FOLDER}/{_NAME}", "S": _FOLDER, "p": _FOLDER, "t": f"{_SCRATCH}/{_NAME}.tmp"}
# Unlike lit, we may not know `%shlibext`, and must not read it as `%s` and some letters.
_BUILT_IN = [
    *[(rf"%/?{c}(?![A-Za-z])|%\{{/?{c}:real\}}", path) for c, path in _PATHS.items()],
    (r"%basename_t|%\{t:stem\}|%\{s:basename\}", _NAME),
    (r"%\{s:stem\}", _STEM),
    (r"%T(?![A-Za-z])", _SCRATCH),
]
_MOST_EXPANSIONS = 10
_LINE_MARK = re.compile(r"%dbg\([^)]*?(\d+)\)")
_NEVER_PASSES = re.compile(r"\b(XFAIL|UNSUPPORTED):\s*(\*|true)\s*$", re.MULTILINE)


@frozen
class Command:
    """One stage of a shell pipeline, with the files of its `<` and `>`."""

    words: tuple[str, ...]
    reads: str | None = None
    writes: str | None = None


@frozen
class RunLine:
    """A RUN line with its continuations. `flaw` says why it has no pipelines."""

    line: int
    pipelines: tuple[tuple[Command, ...], ...] = ()
    flaw: str | None = None


def run_lines(test: Text, substitutions: Sequence[tuple[str, str]], scratch: Path) -> list[RunLine]:
    """`%t` points into `scratch`. Raises `ValueError` where lit would refuse the whole test."""
    known = [(re.escape(name), value) for name, value in substitutions] + _BUILT_IN
    script = TestRunner.applySubstitutions(_script(test), known, {}, _MOST_EXPANSIONS)
    path = Path(test.name).absolute()
    parts = {_FOLDER: path.parent, _NAME: path.name, _STEM: path.stem, _SCRATCH: scratch}
    paths = {ord(mark): str(part) for mark, part in parts.items()}
    lines = []
    for command in script:
        mark = _LINE_MARK.match(command)
        assert mark, "lit marks each command with its line"
        line, command = int(mark[1]), command[mark.end() :]
        if _NEVER_PASSES.search(test.text):
            lines.append(RunLine(line, flaw="the test is marked XFAIL or UNSUPPORTED"))
        elif command.strip():
            lines.append(_parsed(line, command, paths))
    return lines


def _script(test: Text) -> list[Any]:
    kinds = {"RUN:": "COMMAND", "DEFINE:": "DEFINE", "REDEFINE:": "REDEFINE"}
    script: list[Any] = []
    parsers = {
        keyword: TestRunner.IntegratedTestKeywordParser(
            keyword, getattr(TestRunner.ParserKind, kind), initial_value=script
        )
        for keyword, kind in kinds.items()
    }
    # lit reads only files. This one holds the text as we decoded it.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(test.text)
        file.flush()
        found = list(TestRunner.parseIntegratedTestScriptCommands(file.name, [*kinds, "END."]))
    for number, keyword, rest in found:
        if keyword != "END.":
            parsers[keyword].parseLine(number, rest)
        elif not rest.strip():
            break
    for directive in script:
        if directive.needs_continuation():
            raise ValueError(f"the '{directive.keyword}' {directive.get_location()} ends in '\\'")
    return script


def _parsed(line: int, command: str, paths: dict[int, str]) -> RunLine:
    try:
        parsed = ShUtil.ShParser(command).parse()
    except ValueError as error:
        return RunLine(line, flaw=f"lit cannot parse it: {error}")
    pipelines = [tuple(_command(c, paths) for c in p.commands) for p in _pipelines(parsed)]
    return RunLine(line, tuple(pipelines))


def _pipelines(parsed: Any) -> Iterator[Any]:
    if isinstance(parsed, ShUtil.Seq):
        yield from _pipelines(parsed.lhs)
        yield from _pipelines(parsed.rhs)
    else:
        yield parsed


def _command(command: Any, paths: dict[int, str]) -> Command:
    files = {operator: str(file).translate(paths) for operator, file in command.redirects}
    words = tuple(str(word).translate(paths) for word in command.args)
    return Command(words, files.get(("<",)), files.get((">",)) or files.get((">", 1)))
