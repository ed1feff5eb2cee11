"""Evaluate one function on concrete inputs."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mlir_prove.checker.flags import add_plugin_flag, load_plugins
from mlir_prove.checker.usage import UsageError


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add("--function", metavar="NAME", help="needed if the inputs name none and there are several")
    add("--inputs", type=Path, metavar="FILE", help="a witness, or a JSON list of arguments")
    add("--trace", action="store_true", help="print every SSA value")
    add_plugin_flag(parser)


def run(arguments: Namespace) -> int:
    from mlir_prove.checker.evaluation import evaluate, program_in, refuse
    from mlir_prove.semantics.errors import Unsupported

    load_plugins(arguments.plugin)
    try:
        document = json.loads(arguments.inputs.read_bytes()) if arguments.inputs else []
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{arguments.inputs}:{line}: the file is not UTF-8") from None
    except ValueError as error:
        raise UsageError(f"{arguments.inputs} is not JSON: {error}") from None
    name = arguments.function or (document.get("function") if isinstance(document, dict) else None)
    try:
        program = program_in(arguments.file, name)
    except Unsupported as obstacle:
        return refuse(obstacle)
    return evaluate(program, document, arguments.trace, sys.stdout)
