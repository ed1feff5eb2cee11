"""The command line. Each module of `checker.commands` is one command."""

import argparse
import atexit
import gc
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from mlir_prove.checker import commands
from mlir_prove.checker.process import INTERRUPTED, Process
from mlir_prove.checker.storage import losses
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.limits import long_integers

_PROGRAM = "mlir-prove"
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The usage of a checking command is long enough to bury the message.
        self.exit(2, f"{self.prog}: error: {message}\nSee '{self.prog} --help'.\n")


def run_and_exit() -> NoReturn:
    """Skips Python's shutdown: freeing each module's objects is a twentieth of a short check."""
    code = main()
    plugins = sys.modules.get("mlir_prove.semantics.interpreter.plugins")
    if plugins and plugins.loaded:
        # They may have files open, or work to do at exit.
        sys.exit(code)
    sys.stderr.flush()
    os._exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    """With no `argv` it is the command, and has the process to itself."""
    losses.clear()
    if argv is not None:
        return _with_losses(_outcome(list(argv), None))
    process = Process()
    # Terms are seldom in cycles, and on exit nothing needs collecting.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        code = _outcome(sys.argv[1:], process)
    except SystemExit as end:
        code = int(end.code or 0)
    process.exit_on_interrupts()
    if process.finish_output() and code not in (1, INTERRUPTED):
        return 128 + signal.SIGPIPE
    return _with_losses(code)


def _with_losses(code: int) -> int:
    """An output that is lost fails the command, but wrong code matters more."""
    return 2 if losses and code not in (1, INTERRUPTED) else code


def _outcome(arguments: list[str], process: Process | None) -> int:
    try:
        with long_integers():
            return _run(arguments, process)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 128 + signal.SIGPIPE
    except (UsageError, InputError) as error:
        return _complain(str(error))
    except OSError as error:
        return _complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        # A library that is interrupted as it loads may raise something else.
        if process and process.was_interrupted:
            return INTERRUPTED
        if sys.flags.dev_mode:
            raise
        return _complain(f"internal error: {type(error).__name__}: {error}")


def _complain(message: str) -> int:
    print(f"{_PROGRAM}: error: {message}", file=sys.stderr)
    return 2


def _run(arguments: list[str], process: Process | None) -> int:
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    if not arguments or arguments[0] not in names:
        _explain(names, arguments)
    # Loading only the command that is asked for keeps start-up short.
    name, *arguments = arguments
    command = import_module(f"mlir_prove.checker.commands.{name}")
    parser = _Parser(prog=f"{_PROGRAM} {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    if "--" not in arguments:
        parsed = parser.parse_intermixed_args(arguments)
    elif parser.get_default("tool_flags") is None:
        parsed = parser.parse_args(arguments)
    else:
        dashes = arguments.index("--")
        parsed = parser.parse_intermixed_args(arguments[:dashes])
        parsed.tool_flags = arguments[dashes + 1 :]
    if process:
        gc.freeze()
        gc.enable()
        process.raise_interrupts()
        if getattr(parsed, "watch", False):
            process.end_with_output()
    code: int = command.run(parsed)
    return code


def _explain(names: list[str], arguments: list[str]) -> NoReturn:
    """Prints the help, the version or an error."""
    from importlib.metadata import version

    description = "Proves MLIR rewrites right, or shows a counterexample."
    parser = _Parser(prog=_PROGRAM, description=description)
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(_PROGRAM)}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in names:
        subparsers.add_parser(
            name, help=import_module(f"mlir_prove.checker.commands.{name}").__doc__
        )
    parser.parse_args(arguments[:1])
    parser.error("the command must come first")
