"""Rewrites `ir/schema/generated/`, and fails if an op was left out."""

import argparse
import sys
from pathlib import Path

from mlir_prove.ir.schema.generator.ops import generate
from mlir_prove.ir.schema.generator.records import LLVM
from mlir_prove.ir.schema.sources import SOURCES
from mlir_prove.ir.schema.table import GENERATED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm", type=Path, default=LLVM, help="where release 22 is installed")
    llvm = parser.parse_args().llvm
    if not (llvm / "bin" / "llvm-tblgen").exists():
        parser.error(f"there is no bin/llvm-tblgen in {llvm}")
    skipped: list[str] = []
    for dialect, sources in SOURCES.items():
        text = generate(dialect, sources, llvm, skipped.append)
        (GENERATED / f"{dialect}.json").write_text(text, encoding="utf-8")
    if skipped:
        sys.exit("\n".join(["These ops use something unknown, and have no schema:", *skipped]))


if __name__ == "__main__":
    main()
