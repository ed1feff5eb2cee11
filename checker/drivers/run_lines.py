"""Reading the RUN lines of a lit test, with lit's own parsers."""

import os
import re
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen
from lit import TestRunner
from lit.BooleanExpression import BooleanExpression

from mlir_prove.checker.drivers.discovery import Configuration
from mlir_prove.checker.drivers.shell import Pipeline, Shell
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
    (r"%\{pathsep\}", os.pathsep),
    (r"%\{fs-(sep|src-root|tmp-root)\}", os.sep),
]
_MOST_EXPANSIONS = 10
_LINE_MARK = re.compile(r"%dbg\([^)]*?(\d+)\)")
_SCRIPT = {"RUN:": "COMMAND", "DEFINE:": "DEFINE", "REDEFINE:": "REDEFINE"}
_CONDITIONS = ("REQUIRES:", "UNSUPPORTED:", "XFAIL:")


@frozen
class RunLine:
    """A RUN line with its continuations. `flaw` says why it has no pipelines.

    It `is_excused` if lit would not run it either, or would not expect it to pass.
    """

    line: int
    pipelines: tuple[Pipeline, ...] = ()
    flaw: str | None = None
    is_excused: bool = False


def with_additions(
    suite: Configuration | None, substitutions: Sequence[tuple[str, str]], features: Iterable[str]
) -> Configuration:
    """The suite's configuration, if there is one, with what the user adds to it."""
    base = suite or Configuration(Path.cwd(), (), _MOST_EXPANSIONS, frozenset(), False, None)
    # A name that starts another must not take its place.
    ordered = sorted(substitutions, key=lambda pair: -len(pair[0]))
    added = [(re.escape(name), value) for name, value in ordered]
    return evolve(
        base,
        substitutions=(*added, *base.substitutions),
        features=base.features.union(features),
    )


def run_lines(test: Text, configuration: Configuration, scratch: Path) -> list[RunLine]:
    """`%t` points into `scratch`. Raises `ValueError` where lit would refuse the whole test."""
    script, conditions = _directives(test)
    written = [each.command for each in script if isinstance(each, TestRunner.CommandDirective)]
    if excuse := _excuse(conditions, configuration):
        return [RunLine(_marked(command)[0], flaw=excuse, is_excused=True) for command in written]
    path = Path(os.path.abspath(test.name))
    paths = {_FOLDER: str(path.parent), _NAME: path.name, _STEM: path.stem, _SCRATCH: str(scratch)}
    shell, lines = Shell(configuration.folder, paths), []
    for original, expanded in zip(written, substituted(script, configuration), strict=True):
        line, command = _marked(expanded)
        if command:
            try:
                lines.append(RunLine(line, tuple(shell.pipelines(command))))
            except ValueError as error:
                lines.append(RunLine(line, flaw=f"lit cannot parse it: {error}"))
        elif _marked(original)[1]:
            flaw = "a %if or a substitution leaves nothing to run"
            lines.append(RunLine(line, flaw=flaw, is_excused=True))
    return lines


def substituted(script: Sequence[Any], configuration: Configuration) -> list[str]:
    """Each command of `script`, after `%if` and the substitutions. Raises `ValueError`."""
    known = [*configuration.substitutions, *_BUILT_IN]
    features = dict.fromkeys(configuration.features, True)
    try:
        return list(
            TestRunner.applySubstitutions(script, known, features, configuration.expansions)
        )
    except (re.error, AttributeError, TypeError) as error:
        raise ValueError(f"the suite has a bad substitution: {error}") from None


def _marked(command: str) -> tuple[int, str]:
    mark = _LINE_MARK.match(command)
    assert mark, "lit marks each command with its line"
    return int(mark[1]), command[mark.end() :].strip()


def _excuse(conditions: dict[str, list[str]], configuration: Configuration) -> str | None:
    def holds(condition: str) -> bool:
        return condition == "*" or BooleanExpression.evaluate(condition, configuration.features)

    if configuration.is_unsupported:
        return "the configuration marks its folder unsupported"
    if missing := [condition for condition in conditions["REQUIRES:"] if not holds(condition)]:
        return f"the test requires '{', '.join(missing)}', which --feature can grant"
    for keyword in ("UNSUPPORTED:", "XFAIL:"):
        if met := list(filter(holds, conditions[keyword])):
            return f"the test is marked '{keyword} {', '.join(met)}'"
    return None


def _directives(test: Text) -> tuple[list[Any], dict[str, list[str]]]:
    """The commands and definitions in order, and the conditions under each keyword."""
    script: list[Any] = []
    parser, kinds = TestRunner.IntegratedTestKeywordParser, TestRunner.ParserKind
    parsers = {
        keyword: parser(keyword, getattr(kinds, kind), initial_value=script)
        for keyword, kind in _SCRIPT.items()
    }
    parsers |= {keyword: parser(keyword, kinds.BOOLEAN_EXPR) for keyword in _CONDITIONS}
    # lit reads only files. This one holds the text as we decoded it.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(test.text)
        file.flush()
        found = list(TestRunner.parseIntegratedTestScriptCommands(file.name, [*parsers, "END."]))
    for number, keyword, rest in found:
        if keyword != "END.":
            parsers[keyword].parseLine(number, rest)
        elif not rest.strip():
            break
    for directive in script:
        if directive.needs_continuation():
            raise ValueError(f"the '{directive.keyword}' {directive.get_location()} ends in '\\'")
    return script, {keyword: parsers[keyword].getValue() or [] for keyword in _CONDITIONS}
