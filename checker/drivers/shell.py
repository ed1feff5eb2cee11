"""What lit's shell makes of a command line before it runs anything: words, globs and `cd`."""

import glob
import os
import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile
from pathlib import Path
from typing import Any

from attrs import frozen
from lit import ShCommands, ShUtil

_SUBSTITUTION = re.compile(r"%\{[^}]*\}|%[A-Za-z_]\w*")
_ASSIGNMENT = re.compile(r"env$|\w+=")


@frozen
class Command:
    """One stage of a pipeline, to be run in `folder`, with the files of its `<` and `>`.

    `words` start at the program's name. `unknown` is a substitution that it needs and lacks.
    """

    words: tuple[str, ...]
    folder: Path
    reads: str | None = None
    writes: str | None = None
    unknown: str | None = None

    def path(self, word: str) -> str:
        return os.path.normpath(self.folder / word)


Pipeline = tuple[Command, ...]


class Shell:
    """Follows one test's commands. `paths` are what single characters in them stand for."""

    def __init__(self, folder: Path, paths: Mapping[str, str]) -> None:
        # The stack of `pushd`. A folder comes with the substitution that its name lacks.
        self._folders: list[tuple[Path, str | None]] = [(folder, None)]
        self._paths = str.maketrans(dict(paths))
        self._patterns = str.maketrans({mark: glob.escape(path) for mark, path in paths.items()})

    def pipelines(self, line: str) -> list[Pipeline]:
        """Raises `ValueError` if lit cannot parse the line."""
        try:
            parsed = ShUtil.ShParser(line).parse()
        except AssertionError:
            raise ValueError("a word has wildcards both inside and outside quotes") from None
        pipelines = []
        for pipeline in _pipelines(parsed):
            pipelines.append(tuple(map(self._command, pipeline.commands)))
            self._move(pipelines[-1])
        return pipelines

    def _move(self, pipeline: Pipeline) -> None:
        match pipeline:
            case [Command(("cd", target)) as command]:
                self._folders[-1] = Path(command.path(target)), command.unknown
            case [Command(("pushd", target)) as command]:
                self._folders.append((Path(command.path(target)), command.unknown))
            case [Command(("popd",))] if len(self._folders) > 1:
                self._folders.pop()

    def _command(self, command: Any) -> Command:
        folder, unknown = self._folders[-1]
        written = list(dropwhile(lambda word: _ASSIGNMENT.match(str(word)), command.args))
        files = {operator: self._expanded(file)[0] for operator, file in command.redirects}
        inputs = [file for operator, file in command.redirects if operator == ("<",)]
        if lacking := _SUBSTITUTION.search(" ".join(map(str, [*written[1:], *inputs]))):
            unknown = lacking[0]
        words = tuple(word for each in written for word in self._expanded(each))
        writes = files.get((">",)) or files.get((">", 1))
        return Command(words, folder, files.get(("<",)), writes, unknown)

    def _expanded(self, word: Any) -> list[str]:
        literal = [str(word).translate(self._paths)]
        if not isinstance(word, ShCommands.GlobItem):
            return literal
        pattern = str(word).translate(self._patterns)
        return sorted(glob.glob(pattern, root_dir=self._folders[-1][0])) or literal


def _pipelines(parsed: Any) -> Iterator[Any]:
    if isinstance(parsed, ShUtil.Seq):
        yield from _pipelines(parsed.lhs)
        yield from _pipelines(parsed.rhs)
    else:
        yield parsed
