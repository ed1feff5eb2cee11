"""Changes outside the functions that are checked. Each is named, so that none passes in silence."""

from collections.abc import Collection, Container, Iterator
from typing import NamedTuple

from attrs import evolve

from mlir_prove.checker.data_layout import foreign_layouts
from mlir_prove.checker.linking import may_be_assembly
from mlir_prove.checker.marks import (
    C_INTERFACE,
    changes_runtime_calls,
    gains_marks,
    hiding_linkage,
    is_marked,
)
from mlir_prove.checker.module_settings import changed_setting, moves_to_other_layout
from mlir_prove.checker.symbols import (
    File,
    Module,
    is_function,
    is_private,
    replaces_runtime,
    spelt,
)
from mlir_prove.ir.attributes import StringAttr, TypeAttr
from mlir_prove.ir.fingerprint import fingerprint
from mlir_prove.ir.inherent import telling_properties
from mlir_prove.ir.opaque.limits import is_graph
from mlir_prove.ir.operation import LIFTED, Block, Operation, Region
from mlir_prove.ir.schema import has_trait, schema_of
from mlir_prove.ir.syntax import UNREAD
from mlir_prove.ir.syntax.attribute_printer import print_dictionary
from mlir_prove.ir.types import FunctionType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state.program import signature_of, symbol_name

_BARE = Operation("builtin.module")


class Change(NamedTuple):
    """`op` is where it lies in the source.

    It has no verdict but `obstacle`, unless there are two `functions` that stand for it.
    """

    name: str
    op: Operation
    obstacle: Unsupported
    functions: tuple[Operation, Operation] | None = None


def changes(before: File, after: File, checked: Collection[str]) -> Iterator[Change]:
    """`checked` names the functions that get a verdict of their own."""
    yield from _changed_symbols(before, after, checked)
    yield from _new_symbols(before, after, checked)
    root = next(iter(before.modules.values())).op
    if subject := next(_unsure_links(before, after, checked), None):
        yield Change("<symbols>", root, Unsupported(subject, root.position))
    for path in before.modules | after.modules:
        old, new = before.modules.get(path), after.modules.get(path)
        key, place = spelt((*path, "")), old.op if old else root
        if op := _first_difference(_top_level(old), _top_level(new)):
            subject = f"a change to op '{op.name}' outside any function"
            first, second = _as_function(old), _as_function(new)
            functions = (first, second) if first and second else None
            yield Change(f"{key}<top level>", place, Unsupported(subject, op.position), functions)
        kinds = [module.op.name if module else "builtin.module" for module in (old, new)]
        if kinds[0] != kinds[1]:
            subject = f"a change to op '{next(k for k in kinds if k != 'builtin.module')}'"
            yield Change(spelt(path), place, Unsupported(subject, place.position))
        elif name := changed_setting(*[module.op if module else _BARE for module in (old, new)]):
            subject = f"a change to the module attribute '{name}'"
            yield Change(f"{key}<attributes>", place, Unsupported(subject, place.position))


def _used(file: File, checked: Collection[str]) -> set[Operation]:
    roots = [file.symbols[name] for name in checked if name in file.symbols]
    return set(file.reached_from(roots, by_meaning=True))


def _changed_symbols(before: File, after: File, checked: Collection[str]) -> Iterator[Change]:
    used, still_used = _used(before, checked), _used(after, checked)
    for name, old in before.symbols.items():
        new = after.symbols.get(name)
        if name in checked or (new and before.fingerprint(old) == after.fingerprint(new)):
            continue
        is_open = not is_private(old) or old in before.exposed
        if new is None:
            # A constant that is folded into its users can break a link, but no behaviour.
            is_kept = not is_private(old) and not _is_constant(old)
            is_kept |= C_INTERFACE in old.attributes and is_function(old)
            is_needed = is_open and symbol_name(old) in after.missing
            is_seen = is_kept or is_needed or _acts_unnamed(old)
        elif _is_declaration(old) and LIFTED in new.attributes.keys() - old.attributes:
            # No check sees the calls that a lowering will add.
            has_unseen_calls = changes_runtime_calls(new) or new not in still_used
            is_obeyed = has_unseen_calls and gains_marks(old, new)
            is_obeyed |= not _is_declaration(new) and (is_open or replaces_runtime(new))
            is_seen = is_obeyed or not _is_lowered_declaration(old, new, after)
        elif _is_declaration(old):
            # A caller's check relates the two signatures, and looks at nothing else.
            is_related = old in used and new in still_used
            is_seen = is_open or not is_related or _but_signature(old) != _but_signature(new)
        else:
            is_seen = is_open or _acts_unnamed(old) or _acts_unnamed(new)
            is_seen |= _marks_unseen_calls(new, still_used)
        if is_seen:
            subject = f"{'a change to' if new else 'the removal of'} {_kind(old)}"
            yield Change(name, old, Unsupported(subject, old.position))


def _new_symbols(before: File, after: File, checked: Collection[str]) -> Iterator[Change]:
    root = next(iter(before.modules.values())).op
    used = _used(after, checked)
    for name, new in after.symbols.items():
        is_named = symbol_name(new) in before.missing or _marks_unseen_calls(new, used)
        if name not in before.symbols and name not in checked and (is_named or _acts_unnamed(new)):
            yield Change(name, root, Unsupported(f"the addition of {_kind(new)}", new.position))


def _marks_unseen_calls(new: Operation, used: Container[Operation]) -> bool:
    """A lowering or LLVM may add a call of a new declaration, which no check has seen."""
    redirects = C_INTERFACE in new.attributes and LIFTED not in new.attributes
    return _is_declaration(new) and (redirects or (new not in used and is_marked(new)))


def _unsure_links(before: File, after: File, checked: Collection[str]) -> Iterator[str]:
    is_by_hand = before.links_by_hand or after.links_by_hand
    if is_by_hand and _linked(before, checked) != _linked(after, checked):
        yield "a change to the definitions of a file that links by hand"
    for name, new in after.symbols.items():
        old = before.symbols.get(name, new)
        is_retyped = old.attributes.get("function_type") != new.attributes.get("function_type")
        if is_retyped and name in checked and new in after.named_unseen:
            yield f"a new signature for @{name}, which unchecked code names"
        if old is not new and moves_to_other_layout(before.homes[old], after.homes[new]):
            yield f"another data layout or triple for @{name}"
    roots = [next(iter(file.modules.values())).op for file in (before, after)]
    for file in (before, after):
        unchecked = [op for name, op in file.symbols.items() if name not in checked]
        for op in [*unchecked, *[module.op for module in file.modules.values()]]:
            # MLIR drops a property that the op does not declare, but another release may obey it.
            names = telling_properties(op) if schema_of(op.name) else []
            if names and fingerprint(roots[:1]) != fingerprint(roots[1:]):
                yield f"the property '{names[0]}' of op '{op.name}'"


def _linked(file: File, checked: Collection[str]) -> list[object]:
    """What the linker sees, in order. A declaration with a C interface becomes a definition."""
    holders = {op for op in file.symbols.values() if any(map(may_be_assembly, op.walk()))}

    def is_left_to_its_check(name: str, op: Operation) -> bool:
        return name in checked and holders.isdisjoint(file.reached_from([op], by_meaning=False))

    return [
        (name, _entry_points(op) if is_left_to_its_check(name, op) else file.fingerprint(op))
        for name, op in file.symbols.items()
        if not _is_declaration(op) or C_INTERFACE in op.attributes
    ]


def _entry_points(op: Operation) -> list[object]:
    linkages = hiding_linkage(op), hiding_linkage(op, of_wrapper=True)
    return [linkages, op.attributes.get("function_type"), C_INTERFACE in op.attributes]


def _acts_unnamed(op: Operation) -> bool:
    """An unknown op may act by merely being there, and so may a function named like `malloc`."""
    if op.name == "llvm.func":
        from mlir_prove.ir.llvm.runtime import runtime_function

        return runtime_function(op) is None
    return not _is_ours(op) or replaces_runtime(op) or changes_runtime_calls(op)


def _is_ours(op: Operation) -> bool:
    return op.name in ("func.func", "memref.global") and UNREAD not in op.attributes


def _is_constant(op: Operation) -> bool:
    return op.name == "memref.global" and "constant" in op.attributes


def _is_declaration(op: Operation) -> bool:
    return op.name == "func.func" and _is_ours(op) and not op.regions[0].blocks


def _is_lowered_declaration(old: Operation, new: Operation, after: File) -> bool:
    """Its callers' checks look at the rest, and run the function that calls a C interface."""
    from mlir_prove.ir.llvm.conversion import INDEX_WIDTHS
    from mlir_prove.ir.llvm.signatures import USUAL_STYLES, relations

    wrapped = after.c_interface_of(new) if C_INTERFACE in old.attributes else new
    is_external = wrapped is not None and _is_declaration(wrapped) and is_private(new)
    # A body that the linker saw would replace the external function of that name.
    is_hidden = hiding_linkage(new) in ("internal", "private")
    is_external &= _is_declaration(new) or is_hidden
    types = signature_of(old), signature_of(new)
    return is_external and bool(relations(*types, USUAL_STYLES, INDEX_WIDTHS))


def _but_signature(op: Operation) -> list[object]:
    attributes = {name: value for name, value in op.attributes.items() if name != "function_type"}
    return fingerprint([evolve(op, attributes=attributes)])


def _kind(op: Operation) -> str:
    return "a declaration" if _is_declaration(op) else f"op '{op.name}'"


def _top_level(module: Module | None) -> list[Operation]:
    """The ops that have no name. If values pass between ops here, the others' order counts too."""
    ops = [op for op in (module.members if module else ()) if not _is_ours(op)]
    if any(op.results or (UNREAD in op.attributes and op.string(UNREAD)[:1] == "%") for op in ops):
        return ops
    return [op for op in ops if symbol_name(op) is None]


def _as_function(module: Module | None) -> Operation | None:
    """The top level as straight code, if it has no part in the symbols and keeps to one order."""
    ops = _top_level(module)
    if module is None or not ops or next(foreign_layouts(module.enclosing), None):
        return None
    inner = [each for op in ops for each in op.walk()]
    body = Region((Block((), (*ops, Operation("func.return"))),))
    is_plain = all(op.name == "builtin.module" for op in module.enclosing) and not any(
        UNREAD in op.attributes or symbol_name(op) or "@" in print_dictionary(op.attributes)
        for op in inner
    )
    if not is_plain or is_graph(body) or any(has_trait(op.name, "Terminator") for op in ops):
        return None
    signature = {
        "sym_name": StringAttr("<top level>"),
        "function_type": TypeAttr(FunctionType((), ())),
    }
    return Operation("func.func", attributes=signature, regions=(body,), position=ops[0].position)


def _first_difference(old: list[Operation], new: list[Operation]) -> Operation | None:
    if fingerprint(old) == fingerprint(new):
        return None
    unlike = (a for a, b in zip(old, new, strict=False) if fingerprint([a]) != fingerprint([b]))
    return next(unlike, None) or (old[len(new) :] or new[len(old) :] or old)[0]
