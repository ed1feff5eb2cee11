"""Which commands of a test are the tools that the user named, and what runs in their place."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import takewhile

from mlir_prove.checker.drivers.discovery import Configuration
from mlir_prove.checker.drivers.run_lines import substituted
from mlir_prove.checker.drivers.shell import Shell
from mlir_prove.checker.drivers.tool import Tool, find_tool
from mlir_prove.checker.modules import Text

_COMMAND = re.compile(r"(?:RUN|DEFINE):(.*)")
_WORD = re.compile(r"[^\s|;&<>]+")

_find_tool = cache(find_tool)


class NamedTools:
    """`binaries` maps patterns of names to tools, or to `None` for the one that the suite runs."""

    def __init__(
        self,
        binaries: Mapping[str, Tool | None],
        seconds: float,
        test: Text,
        suite: Configuration | None,
    ) -> None:
        self._binaries, self._seconds, self._suite = binaries, seconds, suite
        # A suite may replace a tool's name with other words, which then stand for that name.
        self._spellings: dict[tuple[str, ...], str] = {}
        if suite:
            written = _WORD.findall(" ".join(_COMMAND.findall(test.text)))
            for name in filter(self._pattern_for, dict.fromkeys([*binaries, *written])):
                self._spellings.setdefault(self._spelling(name, suite), name)

    def called_by(self, words: Sequence[str]) -> tuple[Tool, Sequence[str]] | None:
        """The tool that `words` start with, and its arguments. Raises `UsageError`."""
        for spelling, name in [((word,), word) for word in words[:1]] + [*self._spellings.items()]:
            pattern = self._pattern_for(name)
            if pattern and spelling and tuple(words[: len(spelling)]) == spelling:
                tool = self._binaries[pattern] or self._found(name, spelling[-1])
                return tool, words[len(spelling) :]
        return None

    def _pattern_for(self, word: str) -> str | None:
        names = word, os.path.basename(word)
        return next((p for p in self._binaries if any(fnmatchcase(n, p) for n in names)), None)

    def _spelling(self, name: str, suite: Configuration) -> tuple[str, ...]:
        """What the suite makes of `name`, less the flags that it adds."""
        try:
            (line,) = substituted([name], suite)
            words = Shell(suite.folder, {}).pipelines(line)[0][0].words
        except ValueError:
            return ()
        for count, word in enumerate(words, 1):
            if not word.startswith("-") and self._pattern_for(word):
                return words[:count]
        return tuple(takewhile(lambda word: not word.startswith("-"), words))

    def _found(self, name: str, program: str) -> Tool:
        own = self._suite and shutil.which(program, path=self._suite.search_path)
        known = name if name in self._binaries else os.path.basename(name)
        return _find_tool(own or known, self._seconds)
