"""What the command does with its own process: its signals and its standard streams."""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from mlir_prove.checker.storage import note_loss

INTERRUPTED = 128 + signal.SIGINT
# A job that is cancelled, or whose terminal goes, still stops its workers and says what it knows.
ENDINGS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


class _Output(io.FileIO):
    """A stream that drops what it cannot write, so that the verdict is still reached."""

    failure: OSError | None = None
    is_vital = False

    def write(self, data: Any) -> int:
        if self.failure is None:
            try:
                return super().write(data)
            except OSError as error:
                self.failure = error
                if self.is_vital:
                    raise
        return len(data)


class Process:
    def __init__(self) -> None:
        self.was_interrupted = False
        closed = reserve_standard_streams()
        self._output = _Output(1, "w", closefd=False)
        if 1 in closed:
            self._output.failure = OSError(errno.EBADF, "it is closed")
        sys.stdin = sys.stdin or io.TextIOWrapper(io.FileIO(0, closefd=False))
        sys.stdout = _text(self._output, sys.stdout)
        sys.stderr = _text(_Output(2, "w", closefd=False), sys.stderr)
        sys.unraisablehook = self._unraisable

    def raise_interrupts(self) -> None:
        """From now on there may be something to clean up."""
        _handle(self._interrupt)

    def exit_on_interrupts(self) -> None:
        _handle(lambda *_: os._exit(INTERRUPTED))

    def end_with_output(self) -> None:
        """For a command that has no other end than its reader's."""
        self._output.is_vital = True

    def finish_output(self) -> bool:
        """Whether the reader went away early. Any other failure is noted as a loss."""
        self._output.is_vital = False
        sys.stdout.flush()
        failure = self._output.failure
        if failure and not isinstance(failure, BrokenPipeError):
            note_loss("standard output", failure.strerror or str(failure))
        return isinstance(failure, BrokenPipeError)

    def _interrupt(self, *_: object) -> NoReturn:
        self.was_interrupted = True
        raise KeyboardInterrupt

    def _unraisable(self, unraisable: Any) -> None:
        """An interrupt that lands in a finaliser goes no further, so it is sent again."""
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            signal.signal(signal.SIGALRM, self._interrupt)
            signal.setitimer(signal.ITIMER_REAL, 0.01)
        else:
            sys.__unraisablehook__(unraisable)


def _handle(handler: Callable[..., object]) -> None:
    """A signal that is ignored, as under `nohup`, stays so."""
    for number in ENDINGS:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, handler)


def reserve_standard_streams() -> list[int]:
    """Fills those that are closed, whose numbers the next pipe would take, and lists them."""
    closed = []
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
        closed.append(descriptor)
    os.close(descriptor)
    return closed


def _text(output: _Output, old: Any) -> io.TextIOWrapper:
    by_line = old is not None and (old.line_buffering or old.write_through)
    encoding = old.encoding if old else None
    return io.TextIOWrapper(io.BufferedWriter(output), encoding, "backslashreplace", None, by_line)
