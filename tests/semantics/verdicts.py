"""Checks a table of pairs in one call, since each call starts a process."""

from mlir_prove.checker import check


def assert_verdicts(table):
    """Each entry is a source, a target, their verdict, and any words of its reason."""
    results = check_all([entry[:2] for entry in table.values()])
    wrong = {
        name: (result.verdict.value, result.reason)
        for (name, (_, _, verdict, *words)), result in zip(table.items(), results, strict=True)
        if result.verdict.value != verdict or not all(word in result.reason for word in words)
    }
    assert wrong == {}


def check_all(pairs, timeout=120):
    """The result for `@f` of each source and target."""
    before, after = [
        "\n".join(f"module @pair{number} {{\n{text}\n}}" for number, text in enumerate(side))
        for side in zip(*pairs, strict=True)
    ]
    results = {result.function: result for result in check(before, after, timeout=timeout)}
    return [results[f"pair{number}::f"] for number in range(len(pairs))]
