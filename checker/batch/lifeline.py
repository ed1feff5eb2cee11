"""Making a group of processes end with this one, even if this one is killed."""

import fcntl
import os
import signal

# Elsewhere the kernel would send a signal that is ignored.
CAN_TIE = hasattr(fcntl, "F_SETSIG")


class Lifeline:
    """An unused pipe. When `ours` closes, the kernel kills the group that has `theirs`."""

    def __init__(self) -> None:
        self.theirs, self.ours = os.pipe()

    def tie(self, group: int) -> None:
        """The group must hold a copy of `theirs` by now."""
        try:
            if CAN_TIE:
                fcntl.fcntl(self.theirs, fcntl.F_SETOWN, -group)
                fcntl.fcntl(self.theirs, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(self.theirs, fcntl.F_SETFL, os.O_ASYNC)
        except ProcessLookupError:
            pass
        finally:
            os.close(self.theirs)

    def cut(self) -> None:
        os.close(self.ours)
