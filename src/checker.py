"""The names that release 0.1.0 gave under `checker`. New code takes them from `mlir_prove`."""

from mlir_prove import Result, Verdict, check

__all__ = ["Result", "Verdict", "check"]

if __name__ == "__main__":
    from mlir_prove.checker.__main__ import main

    main()
