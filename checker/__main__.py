"""The start of the command. It imports nothing until an interrupt can leave no traceback."""

import os
import signal


def main() -> int:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    from mlir_prove.checker import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
