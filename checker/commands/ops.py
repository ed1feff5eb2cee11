"""List the supported ops, or print one op's meaning."""

import difflib
import inspect
import textwrap
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping

from mlir_prove.checker.flags import add_plugin_flag, load_plugins
from mlir_prove.checker.plugins.definitions import Overloads
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.syntax import print_op
from mlir_prove.semantics.interpreter import plugins
from mlir_prove.semantics.interpreter.registry import Meaning, all_meanings


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="an op, or a dialect to list")
    parser.add_argument("--format", choices=("text", "markdown"), default="text", help="of a list")
    add_plugin_flag(parser)


def run(arguments: Namespace) -> int:
    plugins.load_entry_points()
    load_plugins(arguments.plugin)
    meanings, name = all_meanings(), arguments.name
    if name in meanings:
        print(_definition(name, meanings[name]))
        return 0
    listed = {op: found for op, found in meanings.items() if name in (None, _dialect(op))}
    if not listed:
        near = difflib.get_close_matches(name, meanings)
        hint = f"; did you mean {' or '.join(near)}?" if near else ""
        raise UsageError(f"op '{name}' has no meaning here{hint}")
    print(*(_page if arguments.format == "markdown" else _listing)(listed), sep="\n")
    return 0


def _dialect(name: str) -> str:
    return name.partition(".")[0]


def _description(meaning: Meaning) -> str:
    if isinstance(meaning.function, Overloads):
        return f"Defined at {meaning.function.functions[0].written.position}."
    return inspect.getdoc(meaning.definition) or ""


def _definition(name: str, meaning: Meaning) -> str:
    function = inspect.unwrap(meaning.definition)
    parts = [name, _description(meaning)]
    if isinstance(function, Overloads):
        parts += [print_op(overload.written).rstrip() for overload in function.functions]
    # An op that is never run on its own has only the registry's stand-in.
    elif function.__module__ != Meaning.__module__:
        parts.append(f"# {function.__module__}\n{textwrap.dedent(inspect.getsource(function))}")
    return "\n\n".join(filter(None, parts)).rstrip()


def _listing(meanings: Mapping[str, Meaning]) -> Iterator[str]:
    width = max(map(len, meanings))
    for name, meaning in meanings.items():
        summary = _description(meaning).partition("\n")[0]
        yield f"{name:{width}}  {summary}".rstrip()


def _page(meanings: Mapping[str, Meaning]) -> Iterator[str]:
    yield "# Supported ops\n"
    yield f"These {len(meanings)} ops have a meaning."
    yield "Any other is [opaque](semantics.md#unknown-ops) or `unsupported`,"
    yield "unless a [plugin](plugins.md) defines it. `mlir-prove ops NAME` prints a definition, and"
    yield "[Semantics](semantics.md) explains poison, soft faults and undefined behaviour.\n"
    yield "`mlir-prove ops --format markdown > docs/ops.md` writes this page."
    dialects: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, meaning in meanings.items():
        description = " ".join(_description(meaning).split()).replace("|", "\\|")
        dialects[_dialect(name)][description].append(f"`{name.partition('.')[2]}`")
    for dialect, rows in dialects.items():
        yield f"\n## {dialect}\n\n| Op | Meaning |\n|---|---|"
        yield from (f"| {', '.join(names)} | {text} |" for text, names in rows.items())
