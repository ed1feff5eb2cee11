"""The package `checker`, as release 0.1.0 named it. New code imports `mlir_prove`."""

from mlir_prove import Result, Verdict, check, opt, spec

__all__ = ["Result", "Verdict", "check", "opt", "spec"]

if __name__ == "__main__":
    from mlir_prove.checker.__main__ import main

    main()
