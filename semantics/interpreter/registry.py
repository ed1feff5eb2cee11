"""The table of meanings: one function for each op."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

from attrs import frozen

from mlir_prove.ir.inherent import inherent_names, is_of_its_kind
from mlir_prove.ir.operation import SEGMENTS, Operation
from mlir_prove.ir.schema import DIALECTS
from mlir_prove.ir.types import TensorType
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter import plugins
from mlir_prove.semantics.interpreter.binding import bind
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.values import Scalar, Tensor, same_shape

F = TypeVar("F", bound=Callable[..., Any])


@frozen
class Meaning:
    """`function` takes the run, the op and the values of its operands, and returns its results.

    An op that `forwards` hands its operands on unread, so a poison one is no fault. One that
    `has_schema` is unsupported with an inherent attribute that it neither `reads` nor `ignores`.
    One that `is_mlir` becomes a call before any run.
    """

    function: Callable[..., Any]
    definition: Callable[..., Any]
    forwards: bool = False
    reads: frozenset[str] = frozenset()
    ignores: frozenset[str] = frozenset()
    has_schema: bool = False
    is_mlir: bool = False

    def covers(self, attribute: str) -> bool:
        """The sizes of operand groups are structure, like the operands themselves."""
        return attribute in self.reads or attribute in self.ignores or attribute == SEGMENTS


_meanings: dict[str, Meaning] = {}
# An op is bound to its schema on first use, which keeps start-up short.
_unbound: dict[str, Callable[[str], Meaning]] = {}
# Those of plugin files, which hold only for the checks that name the files.
_in_force: dict[str, Meaning] = {}
_loading: list[tuple[str, dict[str, Meaning]]] = []


def meaning(
    *names: str,
    forwards: bool = False,
    reads: str = "",
    ignores: str = "",
    aliases: Mapping[str, str] | None = None,
    is_elementwise: bool = False,
) -> Callable[[F], F]:
    """Defines the ops `names` by a function of the run and of their parts, taken by name.

    `aliases` gives a parameter the other names that it has in some of these ops. `reads` lists
    the attributes that a helper takes from the op, and `ignores` those that change nothing.
    """

    def register(function: F) -> F:
        def bound(name: str) -> Meaning:
            call, taken = bind(name, function, aliases or {}, names)
            call = _lifted(call) if is_elementwise else call
            read, ignored = taken.union(reads.split()), frozenset(ignores.split())
            return Meaning(call, function, forwards, read, ignored, has_schema=True)

        _unbound.update(dict.fromkeys(names, bound))
        return function

    return register


def elementwise(
    *names: str, reads: str = "", ignores: str = "", aliases: Mapping[str, str] | None = None
) -> Callable[[F], F]:
    """Like `meaning`, for a function of scalars that also applies to tensors and vectors."""
    return meaning(*names, reads=reads, ignores=ignores, aliases=aliases, is_elementwise=True)


def define_by_position(
    names: Sequence[str], function: Callable[..., Any], is_elementwise: bool
) -> None:
    """Defines ops that need no schema, by a function `(run, op, *operands) -> results`."""
    defined = Meaning(_lifted(function) if is_elementwise else function, function)
    for _, table in _loading:
        table.update(dict.fromkeys(names, defined))
    # A module that a plugin file imports is run only once, so what it defines must stay.
    if not _loading or function.__module__ != _loading[-1][0]:
        _meanings.update(dict.fromkeys(names, defined))


@contextmanager
def collected(module: str) -> Iterator[dict[str, Meaning]]:
    """What is defined meanwhile. The functions of `module` go nowhere else."""
    _loading.append((module, {}))
    try:
        yield _loading[-1][1]
    finally:
        _loading.pop()


def set_in_force(table: dict[str, Meaning]) -> None:
    global _in_force
    _in_force = table


def in_force() -> Mapping[str, Meaning]:
    return _in_force


def _lifted(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda run, op, *operands: on_elements(run, op, function, operands)


def on_elements(
    run: RunState, op: Operation, function: Callable[..., Any], operands: Sequence[Scalar | Tensor]
) -> Any:
    if not all(isinstance(operand, Scalar | Tensor) for operand in operands):
        raise Unsupported(f"op '{op.name}' on memrefs")
    tensors = [operand for operand in operands if isinstance(operand, Tensor)]
    if not tensors:
        return function(run, op, *operands)
    shape = tensors[0].shape
    for other in tensors[1:]:
        if other.rank != len(shape):
            raise Inexpressible("unranked operands differ in rank")
        run.shapeless_unless(same_shape(shape, other.shape), "the operands differ in shape")

    def elements(index: Sequence[Any]) -> Sequence[Scalar]:
        results = function(run, op, *[x[index] if isinstance(x, Tensor) else x for x in operands])
        return [results] if isinstance(results, Scalar) else results

    checks, results = run.checks, run.tabulate_all(shape, elements)
    has_tensors = any(isinstance(value.type, TensorType) for value in op.operands)
    for tensor in tensors if has_tensors and run.checks > checks else ():
        # Compiled code would divide by whatever lies beyond the tensor.
        is_sound = ~tensor.broken & same_shape(shape, tensor.shape)
        run.maybe_undefined_unless(is_sound, "an op that may trap reads beyond an operand")
    return results


def find(name: str) -> Meaning | None:
    """Dialects load on first use, which keeps start-up short."""
    if name in _in_force:
        return _in_force[name]
    if name in _meanings:
        return _meanings[name]
    if name not in _unbound and (dialect := name.partition(".")[0]) in DIALECTS:
        import_module(f"mlir_prove.semantics.dialects.{dialect}")
    if name in _unbound:
        _meanings[name] = _unbound[name](name)
    else:
        plugins.load_entry_points()
    return _meanings.get(name)


def is_built_in(name: str) -> bool:
    found = find(name) if name.partition(".")[0] in DIALECTS else None
    return found is not None and found.has_schema


def require_known_attributes(op: Operation) -> None:
    """A plugin's op has no table of attributes, and its meaning sees them all."""
    found = find(op.name)
    assert found is not None
    for name in inherent_names(op) if found.has_schema else ():
        if not found.covers(name):
            kind = "property" if name in op.properties else "attribute"
            raise Unsupported(f"the {kind} '{name}' of op '{op.name}'", op.position)
        if name in found.reads and not is_of_its_kind(op, name):
            raise Unsupported(f"such a value for '{name}' of op '{op.name}'", op.position)


def all_meanings() -> dict[str, Meaning]:
    for dialect in DIALECTS:
        import_module(f"mlir_prove.semantics.dialects.{dialect}")
    for name in _unbound:
        find(name)
    return dict(sorted((_meanings | _in_force).items()))


def structural(description: str, *names: str, reads: str = "", ignores: str = "") -> None:
    """Declares ops that are never run on their own, such as terminators."""

    def misplaced(run: RunState, op: Operation) -> None:
        raise Unsupported(f"op '{op.name}' in this place")

    misplaced.__doc__ = description
    meaning(*names, reads=reads, ignores=ignores)(misplaced)
