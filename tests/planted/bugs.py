"""Small faults that can be planted in the trusted code."""

import ast
import copy
import hashlib
from collections import Counter
from typing import NamedTuple

# As docs/trust.md lists it.
TRUSTED = """
    ir semantics checker/conventions checker/plugins checker/schedule checker/observations
    checker/proof checker/rules checker/batch/cache.py checker/specs/cases.py
    checker/specs/generic.py checker/specs/patterns.py checker/specs/pdll.py checker/data_layout.py
    checker/declarations.py checker/functions.py checker/lowering.py checker/marks.py
    checker/opaque.py checker/outcome.py checker/pair.py checker/plain_memrefs.py
    checker/linking.py checker/module_settings.py checker/symbols.py checker/unchecked.py
    checker/unranked.py
"""
_UNTRUSTED = ("ir/rewrites/", "ir/schema/generator")

_PAIRS = [
    *[(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot)],
    *[(ast.In, ast.NotIn), (ast.Add, ast.Sub), (ast.BitAnd, ast.BitOr), (ast.LShift, ast.RShift)],
    *[(ast.Mult, ast.FloorDiv), (ast.And, ast.Or)],
    *[("TRUE", "FALSE"), ("ZERO", "ONE"), ("min", "max"), ("any", "all"), ("any_of", "all_of")],
]
_OPPOSITE = dict(_PAIRS) | {second: first for first, second in _PAIRS}
# A fault in these changes a message, a type or a check of our own code.
_PASSED_OVER = (ast.JoinedStr, ast.Raise, ast.Assert, ast.pattern, ast.arguments)
_NOT_RUN = ("annotation", "returns", "decorator_list")


class Bug(NamedTuple):
    """It takes the place of `node`. `repeat` counts the like ones before it in its function."""

    file: str
    function: str
    node: ast.expr
    new: str
    repeat: int

    @property
    def old(self):
        return ast.unparse(self.node)

    @property
    def name(self):
        """The same for as long as its function and its expression are."""
        key = self.file, self.function, self.old, self.new, self.repeat
        return hashlib.sha256(repr(key).encode()).hexdigest()[:8]

    def __str__(self):
        return f"{self.name} {self.file}:{self.node.lineno}: `{self.old}` -> `{self.new}`"


def _with(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def _faults(node):
    """Each expression of `node` that has a fault, and that fault."""
    match node:
        case ast.Expr(ast.Call() as call):
            yield call, ast.Constant(None)
        case ast.If(test, [ast.Raise()]):
            yield test, ast.BoolOp(ast.And(), [test, ast.Constant(False)])
        case ast.Compare(_, [op]) if type(op) in _OPPOSITE:
            yield node, _with(node, ops=[_OPPOSITE[type(op)]()])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in _OPPOSITE:
            yield node, _with(node, op=_OPPOSITE[type(op)]())
        case ast.UnaryOp(_, operand):
            yield node, operand
        case ast.Constant(bool(value)):
            yield node, ast.Constant(not value)
        case ast.Constant(int(value)):
            yield node, ast.Constant(value + 1)
        case ast.Name(name, ast.Load()) if name in _OPPOSITE:
            yield node, ast.Name(_OPPOSITE[name])


def _run_parts(node):
    """Those that are evaluated, but for the classes of an `isinstance`."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance":
        return node.args[:1]
    fields = [value for name, value in ast.iter_fields(node) if name not in _NOT_RUN]
    parts = [part for value in fields for part in (value if isinstance(value, list) else [value])]
    return [p for p in parts if isinstance(p, ast.AST) and not isinstance(p, _PASSED_OVER)]


def _in_functions(node, function=""):
    if isinstance(node, ast.FunctionDef):
        function = node.name
    if function:
        yield from ((function, old, new) for old, new in _faults(node))
    for part in _run_parts(node):
        yield from _in_functions(part, function)


def bugs_in(text, file):
    seen = Counter()
    for function, old, new in _in_functions(ast.parse(text)):
        key = function, ast.unparse(old), ast.unparse(new)
        yield Bug(file, function, old, key[2], seen[key])
        seen[key] += 1


def trusted_files(root):
    paths = [root / name for name in TRUSTED.split()]
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    names = sorted(file.relative_to(root).as_posix() for file in files)
    return [name for name in names if not name.startswith(_UNTRUSTED)]


def _span(bug):
    node = bug.node
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)


def _overlap(first, second):
    (start, end), (other_start, other_end) = _span(first), _span(second)
    return first.file == second.file and start < other_end and other_start < end


def drawn(root, seed, count):
    """The first `count` in an order that the seed fixes, and that edits elsewhere do not change."""
    bugs = [b for file in trusted_files(root) for b in bugs_in((root / file).read_text(), file)]
    bugs.sort(key=lambda bug: hashlib.sha256(f"{seed} {bug.name}".encode()).digest())
    chosen = []
    for bug in bugs:
        if len(chosen) < count and not any(_overlap(bug, other) for other in chosen):
            chosen.append(bug)
    return chosen


def planted(text, bugs):
    """Each of these bugs of one file is there whenever `is_planted` says so of its name."""
    lines = text.encode().splitlines(keepends=True)
    data = bytearray(b"".join(lines))
    for bug in sorted(bugs, key=_span, reverse=True):
        start, end = (sum(map(len, lines[: line - 1])) + column for line, column in _span(bug))
        data[start:end] = f"(({bug.new}) if is_planted({bug.name!r}) else ({bug.old}))".encode()
    return data.decode()
