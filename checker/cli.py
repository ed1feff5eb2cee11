"""The command line. Each module of `checker.commands` is one command."""

import argparse
import atexit
import contextlib
import gc
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from mlir_prove.checker import commands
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
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    os._exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if argv is None:
        # A CI job that is cancelled still reports what it knows.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Loading modules makes many objects and no garbage, and on exit none needs collecting.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    try:
        with long_integers():
            code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (UsageError, InputError) as error:
        return _complain(str(error))
    except OSError as error:
        return _complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _complain(f"internal error: {type(error).__name__}: {error}")
    return code


def _complain(message: str) -> int:
    print(f"{_PROGRAM}: error: {message}", file=sys.stderr)
    return 2


def _run(arguments: list[str]) -> int:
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
