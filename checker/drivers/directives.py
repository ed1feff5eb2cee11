"""The `// mlir-prove:` comments, with which a test sets its own flags or opts out."""

import re
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from attrs import asdict, evolve, frozen

from mlir_prove.checker.flags import add_check_flags, add_require_flag, options_of
from mlir_prove.checker.modules import Text
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Verdict
from mlir_prove.ir.errors import ParseError, Position, Source
from mlir_prove.ir.syntax.scanner import STRING

# Strings and other comments are matched so that a directive quoted in one is passed over.
_COMMENT = re.compile(rf"{STRING}|//+\s*(?i:mlir-prove)\s*:\s*(?P<text>.*)|//.*")
_SKIP = re.compile(r"(?i:skip)(?:[\s:,]+(.*))?")
_HEADER = re.compile(r"(?:[^\S\n]*(?://(?! -----).*)?\n)*")


@frozen
class Directive:
    """It `is_for_file` if it comes before all IR. Any other is for its chunk."""

    position: Position
    text: str
    is_for_file: bool

    @property
    def skip_reason(self) -> str | None:
        skip = _SKIP.fullmatch(self.text)
        return (skip[1] or "no reason is given") if skip else None

    def applies_to(self, chunk: Text) -> bool:
        inside = 0 <= self.position.line - chunk.first_line <= chunk.text.count("\n")
        return self.is_for_file or chunk.name != self.position.source.name or inside


def directives_in(test: Text) -> list[Directive]:
    header = _HEADER.match(test.text)
    assert header, "it may be empty"
    source, header_lines = Source(test.name, test.text), header[0].count("\n")
    return [
        Directive(
            Position(source, line, at.start("text") + 1), at["text"].strip(), line <= header_lines
        )
        for line, text in enumerate(test.text.split("\n"), 1)
        if "mlir-prove" in text.lower()
        for at in _COMMENT.finditer(text)
        if at["text"] is not None
    ]


class _FlagParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def adjusted(options: Options, directives: Sequence[Directive]) -> tuple[Options, Verdict | None]:
    """The options under these comments' flags, and their `--require`. Raises `InputError`."""
    if not directives:
        return options, None
    parser = _FlagParser(add_help=False, allow_abbrev=False)
    add_check_flags(parser)
    add_require_flag(parser)
    given = Namespace(**asdict(evolve(options, dump_smt=None), recurse=False), require=None)
    given.assume, given.check, given.plugin = list(options.assume), list(options.check), []
    for directive in directives:
        try:
            if not directive.text.startswith("-"):
                raise ValueError("write 'skip REASON', or flags such as '--timeout 60'")
            parser.parse_args(shlex.split(directive.text), given)
            # A plugin would stay loaded for the tests that follow.
            if given.plugin or given.dump_smt:
                raise ValueError("--plugin and --dump-smt belong on the command line")
        except ValueError as error:
            raise ParseError(f"bad mlir-prove comment: {error}", directive.position) from None
    changed = evolve(options_of(given), plugins=options.plugins, dump_smt=options.dump_smt)
    return changed, given.require
