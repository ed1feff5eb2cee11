"""Telling findings apart, and from the faults that are known."""

import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from mlir_prove.checker.fuzz.edits import name_of, steps_of
from mlir_prove.checker.fuzz.pipelines import names_in
from mlir_prove.checker.fuzz.trial import Trial
from mlir_prove.checker.results import Verdict
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax import parse, read_source

_INCIDENTAL_OPS = {"arith.constant", "tensor.empty", "tosa.const", "tosa.const_shape"}
_PARTICULARS = re.compile(r"(tensor|memref|vector)<.*|-?\d+|[%@]\w+")
_SPEC_PASSES = re.compile(r"^//.* output: (-.*)$", re.MULTILINE)


@frozen
class Signature:
    """`gist` is the ops of a miscompiled program, and otherwise the message without particulars."""

    outcome: str
    gist: str
    passes: frozenset[str] = frozenset()

    def covers(self, other: "Signature") -> bool:
        is_alike = (self.outcome, self.gist) == (other.outcome, other.gist)
        return is_alike and self.passes <= other.passes


def signature(trial: Trial) -> Signature:
    return _signature(trial.outcome, trial.message, trial.before, names_in(trial.passes.flags))


def _signature(outcome: str, message: str, before: str, passes: frozenset[str]) -> Signature:
    if outcome != Verdict.REFUTED:
        return Signature(outcome, _PARTICULARS.sub("", message))
    return Signature(outcome, _ops_in(parse(before).children), passes)


def _ops_in(symbols: Iterable[Operation]) -> str:
    names = {op.name for symbol in symbols for op in steps_of(symbol)}
    return " ".join(sorted(names - _INCIDENTAL_OPS))


def read_known(paths: Iterable[Path]) -> list[Signature]:
    """Of the findings and the specs in these files and folders. Raises `UsageError`."""
    known: list[Signature] = []
    for path in paths:
        if not path.exists():
            raise UsageError(f"cannot read known faults from {path}: no such file or folder")
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            try:
                known += _known_in(file, is_named=file == path)
            except (InputError, ValueError) as error:
                cause = error.message if isinstance(error, InputError) else error
                raise UsageError(f"cannot read a known fault from {file}: {cause}") from None
    return known


def _known_in(file: Path, *, is_named: bool) -> Iterator[Signature]:
    if file.name == "finding.txt":
        command, _, rest = read_source(file).partition("\n")
        outcome, _, message = rest.removesuffix("\n").partition(": ")
        before = read_source(file.with_name("before.mlir"))
        yield _signature(outcome, message, before, names_in(shlex.split(command)))
    elif is_named or (file.suffix == ".mlir" and not file.with_name("finding.txt").exists()):
        text = read_source(file)
        sources = [op for op in parse(text, str(file)).children if name_of(op) == "src"]
        if is_named and not sources:
            raise ValueError("it is neither a finding nor a spec with a function @src")
        flags = _SPEC_PASSES.search(text)
        passes = names_in(shlex.split(flags[1]) if flags else [])
        yield from (Signature(Verdict.REFUTED, _ops_in([source]), passes) for source in sources)
