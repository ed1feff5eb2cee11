"""Finding and running `mlir-opt`, or a project's own build of it."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from attrs import field, frozen

from mlir_prove.checker.batch.worker import how_it_ended
from mlir_prove.checker.drivers.capture import Captured, capture
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.syntax.blobs import holding_blobs, pieces_of, unabridged, unabridged_length

DEFAULT_TOOL = "mlir-opt"
DEFAULT_SECONDS = 60.0

# One run may print so many bytes, and so many times its input more.
_MOST_PRINTED, _GROWTH = 128 << 20, 4
_MESSAGE_SEARCHED = 1 << 20
_MESSAGE_LINES = 20
_MESSAGE_WIDTH = 400
_MODULE = re.compile(r'^(?:[#!][\w$.-]+ = .*\n)*"builtin\.module"\(', re.MULTILINE)
# A tool may ignore the flag that asks for the generic form, or print no module around its ops.
_SOME_OP = re.compile(r'^[ \t]*(?:"\w+\.[\w.$]+"\(|(?:\w+\.)?(?:module|func) )', re.MULTILINE)


class ToolFailure(Exception):
    """`crashed` tells a crash or a hang from an orderly refusal."""

    def __init__(self, message: str, *, crashed: bool) -> None:
        super().__init__(message)
        self.crashed = crashed


@frozen
class Tool:
    """`seconds` limits each run. It runs in `folder`, and is the same tool in any."""

    path: str
    seconds: float = DEFAULT_SECONDS
    folder: Path | None = field(default=None, eq=False)

    @property
    def name(self) -> str:
        return Path(self.path).name

    def run(self, flags: Sequence[str], text: str = "") -> str:
        """What the tool prints for the input `text`. Raises `ToolFailure`."""
        return self.completed(flags, text).stdout

    def completed(self, flags: Sequence[str], text: str, *, may_fail: bool = False) -> Captured:
        done = self._abridged_run(flags, text, may_fail)
        return done._replace(stdout=unabridged(done.stdout))

    def _abridged_run(self, flags: Sequence[str], text: str, may_fail: bool = False) -> Captured:
        given = (piece.encode(errors="replace") for piece in pieces_of(text))
        most = _MOST_PRINTED + _GROWTH * unabridged_length(text)
        # It may be one that lit or the test would have made.
        folder = self.folder if self.folder and self.folder.is_dir() else None
        try:
            done = capture([self.path, *flags], given, folder, self.seconds, most)
        except OSError as error:
            raise self._failure(f"could not be started: {error.strerror}", "", True) from None
        if done.ending == "time":
            raise self._failure(f"did not finish in {self.seconds:g} s", done.stderr, True)
        if done.ending == "size":
            what = f"was stopped, as it printed more than the limit of {most >> 20} MiB"
            raise self._failure(what, done.stderr, True)
        if done.ending and not may_fail:
            raise self._failure(how_it_ended(done.ending), done.stderr, done.ending != 1)
        return done

    def generic(self, flags: Sequence[str], text: str) -> str:
        """The resulting module, abridged and in generic form, less what passes printed first."""
        printed = self._abridged_run([*flags, "--mlir-print-op-generic"], text).stdout
        if not printed.strip():
            raise self._failure("printed no IR", "", True)
        start = max((found.start() for found in _MODULE.finditer(printed)), default=None)
        if start is None and not _SOME_OP.search(printed):
            raise self._failure("printed something that is not IR", printed, True)
        return holding_blobs(printed[start:])

    def _failure(self, what: str, said: str, crashed: bool) -> ToolFailure:
        firsts = said[:_MESSAGE_SEARCHED].strip().splitlines()[:_MESSAGE_LINES]
        lines = [line[:_MESSAGE_WIDTH] for line in firsts]
        message = "\n".join([f"{self.name} {what}{':' if lines else ''}", *lines])
        return ToolFailure(message, crashed=crashed)


def find_tool(name: str | None = None, seconds: float = DEFAULT_SECONDS) -> Tool:
    """`name` is a path, or is on PATH as it is or as `name-NN`. Raises `UsageError`."""
    name = name or DEFAULT_TOOL
    if found := shutil.which(name) or _newest_release(name):
        return Tool(os.path.abspath(found), seconds)
    if name != DEFAULT_TOOL:
        raise UsageError(f"cannot run '{name}': it is neither an executable file nor on PATH")
    raise UsageError(
        "neither mlir-opt nor mlir-opt-NN is on PATH. Install it (Debian and Ubuntu: "
        "'apt install mlir-22-tools'; conda-forge: 'mlir'), or name your own with --tool"
    )


def _newest_release(name: str) -> str | None:
    files = [file for folder in os.get_exec_path() for file in Path(folder).glob("*-[0-9]*")]
    matches = [re.fullmatch(rf"{re.escape(name)}-(\d+)", file.name) for file in files]
    releases = sorted({int(match[1]) for match in matches if match}, reverse=True)
    return next(filter(None, (shutil.which(f"{name}-{release}") for release in releases)), None)
