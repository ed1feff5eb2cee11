"""Work that is only worth a note, done where nothing that it does can cost the verdict."""

import os
import pickle
import signal
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def apart(work: Callable[[], T], cpu_seconds: float) -> T | None:
    """What `work` gives in a copy of this process, or `None` if it overruns, crashes or raises."""
    theirs, ours = None, None
    try:
        ours, theirs = os.pipe()
        pid = os.fork()
    except OSError:
        for end in filter(None, (ours, theirs)):
            os.close(end)
        return None
    if not pid:
        try:
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
            with open(theirs, "wb") as pipe:
                pipe.write(pickle.dumps(work()))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(theirs)
    with open(ours, "rb") as pipe:
        answer = pipe.read()
    found: T | None = None if os.waitpid(pid, 0)[1] else pickle.loads(answer)
    return found
