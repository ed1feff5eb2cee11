"""Checking what a real mlir-opt does."""

import subprocess

from mlir_prove.checker import check
from tests.environment import tool

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"


def rewritten(text, *flags):
    command = [tool("mlir-opt-22"), *flags]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def tiling(tmp_path, how, loops, vector_sizes=None):
    """The flags that tile every linalg op, such as `tile_using_for %ops tile_sizes [4]`."""
    handles = ", ".join(["!transform.any_op"] * (loops + 1))
    vectorize = (
        f"transform.structured.vectorize %r#0 vector_sizes {vector_sizes} : !transform.any_op"
    )
    library = tmp_path / "tile.mlir"
    library.write_text(f"""
    module attributes {{transform.with_named_sequence}} {{
      transform.named_sequence @__transform_main(%m: !transform.any_op {{transform.readonly}}) {{
        %ops = transform.structured.match interface{{LinalgOp}} in %m
          : (!transform.any_op) -> !transform.any_op
        %r:{loops + 1} = transform.structured.{how} : (!transform.any_op) -> ({handles})
        {vectorize if vector_sizes else ""}
        transform.yield
      }}
    }}""")
    preload = f"--transform-preload-library=transform-library-paths={library}"
    return preload, "--transform-interpreter"


def checked(before, after, **options):
    (result,) = check(before, after, **{"timeout": 60, **options})
    return result


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
