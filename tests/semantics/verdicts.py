"""Checks a table of pairs in one call, since each call starts a process."""

from mlir_prove.checker import check


def check_all(pairs):
    """The result for `@f` of each source and target."""
    before, after = [
        "\n".join(f"module @pair{number} {{\n{text}\n}}" for number, text in enumerate(side))
        for side in zip(*pairs, strict=True)
    ]
    results = {result.function: result for result in check(before, after, timeout=120)}
    return [results[f"pair{number}::f"] for number in range(len(pairs))]
