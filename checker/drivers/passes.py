"""Taking a command line of an opt tool apart into its passes."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from attrs import frozen

from mlir_prove.checker.drivers.tool import Tool, ToolFailure

_PIPELINE_FLAGS = ("pass-pipeline", "p")
# These change where and how the IR is printed, or what counts as success, but not the IR.
_PRESENTATION = re.compile(
    r"o|split-input-file|output-split-marker|verify-diagnostics|emit-bytecode.*|dump-pass-pipeline"
    r"|elide-resource-data-from-bytecode|mlir-(print|elide|pretty|use-nameloc|timing).*"
    r"|mlir-pass-statistics.*|mlir-.*-reproducer"
)
_WRITING = (
    *("o", "mlir-generate-reproducer", "mlir-pass-pipeline-crash-reproducer"),
    "mlir-print-ir-tree-dir",
)
_HELP_ENTRY = re.compile(r"( {2}| {6})--?([\w.+-]+)(=<| <)?")
# A path may hold spaces, which also part a pass's options.
_PATHS = re.compile(r"""[^\s=,{}"']+"""), re.compile(r"""[^=,{}"']+""")
_PIPELINE_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[^\s(){},"']+|\S""")


@frozen
class Flag:
    """`words` spell it on a command line. The name of a word that is no flag is empty."""

    name: str
    value: str | None
    words: tuple[str, ...]


@frozen
class Step:
    """`flags` run the pipeline from its start up to and including the pass `name`."""

    name: str
    flags: tuple[str, ...]


@frozen
class Vocabulary:
    """What a tool's help lists. `settings` are the flags that run no pass."""

    settings: frozenset[str]
    need_values: frozenset[str]
    pipelines: frozenset[str]


@cache
def vocabulary_of(tool: Tool) -> Vocabulary:
    """A tool with no such help is taken to know the usual settings, and passes otherwise."""
    settings = {"allow-unregistered-dialect", "mlir-disable-threading"}
    need_values, pipelines, in_pipelines = {"o", *_PIPELINE_FLAGS}, set(), False
    try:
        lines = tool.run(["--help-hidden"]).splitlines()
    except ToolFailure:
        lines = []
    for line in lines:
        in_pipelines |= line.strip() == "Pass Pipelines:"
        if not (entry := _HELP_ENTRY.match(line)):
            continue
        if len(entry[1]) == 2:
            settings.add(entry[2])
            # An enumeration is listed a second time without `=` if its value is optional.
            if entry[3] and entry[2] != "verify-diagnostics":
                need_values.add(entry[2])
        elif in_pipelines:
            pipelines.add(entry[2])
    return Vocabulary(frozenset(settings), frozenset(need_values), frozenset(pipelines))


def flags_in(words: Sequence[str], tool: Tool) -> list[Flag]:
    """One dash or two, with the value after `=` or in the next word."""
    flags, rest = [], iter(words)
    for word in rest:
        name, equals, value = word.lstrip("-").partition("=")
        if not word.startswith("-") or not name:
            flags.append(Flag("", word, (word,)))
        elif not equals and name in vocabulary_of(tool).need_values:
            value = next(rest, "")
            flags.append(Flag(name, value, (word, value)))
        else:
            flags.append(Flag(name, value if equals else None, (word,)))
    return flags


@frozen
class Invocation:
    """One run of a tool. `flags` name no input."""

    tool: Tool
    flags: tuple[Flag, ...]

    def flag(self, name: str) -> Flag | None:
        return next((flag for flag in reversed(self.flags) if flag.name == name), None)

    def paths(self) -> list[Path]:
        """Whatever in the flags could name a file that a pass reads, such as a transform script."""
        values = [flag.value for flag in self._kept if flag.value]
        return [Path(word) for value in values for parts in _PATHS for word in parts.findall(value)]

    def outputs(self) -> list[Path]:
        """The files and folders that the flags ask the tool to write. `-` is standard output."""
        return [Path(flag.value) for flag in self.flags if flag.name in _WRITING and flag.value]

    def as_given(self) -> tuple[str, ...]:
        return _words(self.flags)

    def without_passes(self) -> tuple[str, ...]:
        return _words([flag for flag in self._kept if not self._is_pass(flag)])

    def steps(self, text: str) -> list[Step]:
        """Each step starts from the input, so no pass sees IR that was printed and read again."""
        steps = list(self._written_steps())
        if any(step.name in vocabulary_of(self.tool).pipelines for step in steps):
            return self._expanded(steps[-1].flags, text) or steps
        return steps

    @property
    def _kept(self) -> list[Flag]:
        return [flag for flag in self.flags if not _PRESENTATION.fullmatch(flag.name)]

    def _is_pass(self, flag: Flag) -> bool:
        return flag.name in _PIPELINE_FLAGS or flag.name not in vocabulary_of(self.tool).settings

    def _written_steps(self) -> Iterator[Step]:
        kept = self._kept
        for number, flag in enumerate(kept):
            if not self._is_pass(flag):
                continue
            earlier = _words(kept[:number])
            later = _words([other for other in kept[number + 1 :] if not self._is_pass(other)])
            parts = pipeline_prefixes(flag.value or "") if flag.name in _PIPELINE_FLAGS else []
            for name, prefix in parts[:-1]:
                yield Step(name, (*earlier, f"--pass-pipeline={prefix}", *later))
            yield Step(parts[-1][0] if parts else flag.name, (*earlier, *flag.words, *later))

    def _expanded(self, flags: tuple[str, ...], text: str) -> list[Step]:
        """The passes inside named pipelines, if the tool's listing of them does the same thing."""
        try:
            said = self.tool.completed([*flags, "--dump-pass-pipeline"], text).stderr
            listed = re.search(r"^Pass Manager with.*\n((?:.+\n)+)", said, re.MULTILINE)
            steps = [
                Step(name, (*self.without_passes(), f"--pass-pipeline={prefix}"))
                for name, prefix in pipeline_prefixes(listed[1] if listed else "")
            ]
            if steps and self.tool.generic(steps[-1].flags, text) == self.tool.generic(flags, text):
                return steps
        except ToolFailure:
            pass
        return []


def _words(flags: Sequence[Flag]) -> tuple[str, ...]:
    return tuple(word for flag in flags for word in flag.words)


def pipeline_prefixes(pipeline: str) -> list[tuple[str, str]]:
    """Each pass of a textual pipeline, with the pipeline that stops after it."""
    prefixes, name, end, parentheses, braces = [], None, 0, 0, 0
    for token in _PIPELINE_TOKEN.finditer(f"{pipeline},"):
        word = token[0]
        if braces or word == "{":
            braces += (word == "{") - (word == "}")
        elif word == "(":
            name, parentheses = None, parentheses + 1
        elif word in (",", ")"):
            if name:
                prefixes.append((name, pipeline[:end] + ")" * parentheses))
            name, parentheses = None, parentheses - (word == ")")
        else:
            name = word
        end = token.end()
    return prefixes
