"""Running a program that may hang, print without end, or start others."""

import contextlib
import io
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from mlir_prove.checker.batch.lifeline import CAN_TIE, Lifeline
from mlir_prove.ir.syntax.blobs import Abridger, holding_blobs

_CHUNK = 1 << 16


class Captured(NamedTuple):
    """`ending` is an exit code, or the limit at which the program was stopped."""

    ending: int | Literal["time", "size"]
    stdout: str
    stderr: str


def capture(
    argv: Sequence[str],
    given: Iterator[bytes],
    folder: Path | None,
    seconds: float,
    most_bytes: int,
) -> Captured:
    """Raises `OSError` if it cannot start. Nothing that it starts outlives the call.

    Large constants in what it prints are abridged.
    """
    pipe, outputs = subprocess.PIPE, (Abridger(), Abridger())
    with contextlib.ExitStack() as stack:
        stack.callback((lifeline := Lifeline()).cut)
        try:
            process = subprocess.Popen(
                argv,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                bufsize=0,
                cwd=folder,
                pass_fds=[lifeline.theirs],
                # With no lifeline it stays in our group, which is killed as one.
                process_group=0 if CAN_TIE else None,
            )
        except OSError:
            os.close(lifeline.theirs)
            raise
        stack.enter_context(process)
        stack.callback(_kill, process)
        lifeline.tie(process.pid)
        ending = _exchange(process, given, outputs, time.monotonic() + seconds, most_bytes)
    if isinstance(ending, str):
        return Captured(ending, "", _text(outputs[1].finish()[:_CHUNK]))
    return Captured(ending, *[_text(output.finish()) for output in outputs])


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()


def _exchange(
    process: "subprocess.Popen[bytes]",
    given: Iterator[bytes],
    outputs: Sequence[Abridger],
    deadline: float,
    most_bytes: int,
) -> int | Literal["time", "size"]:
    assert process.stdin and process.stdout and process.stderr
    os.set_blocking(process.stdin.fileno(), False)
    unsent = memoryview(b"")
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdin, selectors.EVENT_WRITE)
        selector.register(process.stdout, selectors.EVENT_READ, outputs[0])
        selector.register(process.stderr, selectors.EVENT_READ, outputs[1])
        while selector.get_map():
            if (left := deadline - time.monotonic()) <= 0:
                return "time"
            for key, _ in selector.select(left):
                if key.data is None:
                    unsent = unsent or memoryview(next(filter(None, given), b""))
                    if (rest := _sent(key.fd, unsent)) is not None:
                        unsent = rest
                    else:
                        selector.unregister(process.stdin)
                        process.stdin.close()
                elif chunk := os.read(key.fd, _CHUNK):
                    key.data.feed(chunk)
                else:
                    selector.unregister(key.fileobj)
            if sum(output.size for output in outputs) > most_bytes:
                return "size"
    try:
        return process.wait(deadline - time.monotonic())
    except subprocess.TimeoutExpired:
        return "time"


def _sent(descriptor: int, unsent: memoryview) -> memoryview | None:
    """What is left, or `None` at the end. A program need not read all its input."""
    try:
        return unsent[os.write(descriptor, unsent[:_CHUNK]) :] if unsent else None
    except BrokenPipeError:
        return None


def _text(data: bytearray) -> str:
    text = io.IncrementalNewlineDecoder(None, True).decode(data.decode(errors="replace"), True)
    return holding_blobs(text)
