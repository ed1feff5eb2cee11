"""The `// EXPECT:`, `// OPTIONS:` and `// TYPES:` comments."""

import re
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NoReturn

from attrs import asdict, evolve, frozen

from mlir_prove.checker.flags import add_check_flags, options_of
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Verdict
from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.snippets import STRING
from mlir_prove.ir.errors import InputError, ParseError, Position, Source
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.types import Type

# Strings are matched so that a `//` inside one is passed over.
_COMMENT = re.compile(rf"{STRING}|//+[^\S\n]*(?P<text>.*)")
_DIRECTIVE = re.compile(r"(EXPECT|OPTIONS)\s*:\s*(.*?)\s*(?://.*)?$")
_TYPES = re.compile(r"TYPES\s*:\s*(.*)")
_MISSPELT = re.compile(rf"(?i:expect(?:ed|s)?\W+(?:{'|'.join(Verdict)})\W*$|options?\W+--)")


@frozen
class Directives:
    """`is_stated` says that a comment gives the expected verdict."""

    expected: Verdict
    options: Options
    is_stated: bool = False


def directives_in(source: Source, start: int, end: int, options: Options) -> Directives:
    """Reads the comments between two offsets. Their flags add to `options`, or override them."""
    expected = None
    for comment in _COMMENT.finditer(source.text, start, end):
        text = comment["text"] or ""
        directive = _DIRECTIVE.match(text)
        if not directive and not _MISSPELT.match(text):
            continue
        at = position_at(source, comment.start("text") + (directive.start(2) if directive else 0))
        if not directive:
            raise ParseError("write '// EXPECT: VERDICT' or '// OPTIONS: FLAGS'", at)
        if directive[1] == "OPTIONS":
            options = _with_flags(options, directive[2], at)
        elif expected is not None:
            raise ParseError("this spec already has an EXPECT comment", at)
        elif directive[2].lower() in list(Verdict):
            expected = Verdict(directive[2].lower())
        else:
            raise ParseError(f"'{directive[2]}' is not a verdict: use {', '.join(Verdict)}", at)
    return Directives(expected or Verdict.PROVED, options, expected is not None)


def types_in(source: Source, start: int, end: int) -> tuple[Type, ...]:
    """Those that the comments between two offsets list for a pattern."""
    types: list[Type] = []
    for comment in _COMMENT.finditer(source.text, start, end):
        if listed := _TYPES.match(comment["text"] or ""):
            reader = AttributeReader(Source(source.name, listed[1]))
            try:
                types += reader.separated(reader.type)
                if not reader.at_end():
                    raise reader.expected("','")
            except InputError as error:
                at = comment.start("text") + listed.start(1) + error.position.column - 1
                raise ParseError(f"bad TYPES: {error.message}", position_at(source, at)) from None
    return tuple(dict.fromkeys(types))


class _FlagParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _with_flags(options: Options, flags: str, at: Position) -> Options:
    parser = _FlagParser(add_help=False, allow_abbrev=False)
    add_check_flags(parser)
    given = Namespace(**asdict(options, recurse=False))
    given.assume, given.check, given.plugin = list(options.assume), list(options.check), []
    try:
        changed = options_of(parser.parse_args(shlex.split(flags), given))
    except ValueError as error:
        raise ParseError(f"bad OPTIONS: {error}", at) from None
    if changed.dump_smt != options.dump_smt:
        raise ParseError("bad OPTIONS: --dump-smt belongs on the command line", at)
    # A spec finds its plugin from wherever the command is run.
    plugins = [Path(at.source.name).parent / plugin for plugin in changed.plugins]
    return evolve(changed, plugins=(*options.plugins, *plugins))
