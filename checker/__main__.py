"""The start of the command. It imports nothing until an interrupt can leave no traceback."""

import gc
import os
import signal


def main() -> None:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    # Loading modules makes many objects and no garbage. The command turns it on again.
    gc.disable()
    from mlir_prove.checker import cli

    cli.run_and_exit()


if __name__ == "__main__":
    main()
