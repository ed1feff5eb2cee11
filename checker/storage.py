"""Writing files: never over an input, never seen half written, and never at the report's cost."""

import contextlib
import errno
import fcntl
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from mlir_prove.checker.usage import UsageError

# The outputs that this command could not write.
losses: list[str] = []


class Files:
    """A set of existing files, under any of their names. `-` is standard input."""

    def __init__(self, paths: Iterable[Path]) -> None:
        named = (Path("/dev/stdin") if str(path) == "-" else path for path in paths)
        self._identities = set(map(_identity, named)) - {None}

    def __contains__(self, path: Path) -> bool:
        return _identity(path) in self._identities


def _identity(path: Path) -> tuple[int, int] | None:
    with contextlib.suppress(OSError, ValueError):
        if stat.S_ISREG((found := path.stat()).st_mode):
            return found.st_dev, found.st_ino
    return None


def is_among(path: Path, inputs: Iterable[Path]) -> bool:
    return _identity(path) is not None and path in Files(inputs)


def require_apart(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """Raises `UsageError` if an output is one of the inputs."""
    existing = [path for path in outputs if path and _identity(path)]
    files = Files(inputs if existing else ())
    for path in [path for path in existing if path in files]:
        raise UsageError(f"{path} is an input, and would be replaced; write elsewhere")


def require_writable(path: Path, *, is_folder: bool = False) -> None:
    """Raises `UsageError` if writing there is sure to fail. It leaves nothing behind."""
    try:
        _try_writing(path if path.exists() else Path(os.path.realpath(path)), is_folder)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _try_writing(path: Path, is_folder: bool) -> None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        _try_writing(path.parent, is_folder=True)
        return
    if stat.S_ISDIR(mode) != is_folder:
        code = errno.ENOTDIR if is_folder else errno.EISDIR
        raise OSError(code, os.strerror(code))
    if is_folder:
        (probe := _draft_for(path / "probe")).touch()
        probe.unlink()
    elif stat.S_ISREG(mode):
        os.close(os.open(path, os.O_WRONLY))


@contextlib.contextmanager
def saving(what: object) -> Iterator[None]:
    """A failure to write is reported and noted in `losses`, and the command goes on."""
    try:
        yield
    except OSError as error:
        note_loss(what, error.strerror or str(error))


def note_loss(what: object, cause: str) -> None:
    if str(what) not in losses:
        losses.append(str(what))
        print(f"mlir-prove: error: cannot write {what}: {cause}", file=sys.stderr)


def replace_file(path: Path, text: str) -> None:
    """Readers, other writers and a killed process all leave the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_for(path)
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _draft_for(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{os.urandom(8).hex()}")


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One process at a time. The lock is on the folder, since its files are replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        # Some network file systems have no such lock.
        with contextlib.suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
