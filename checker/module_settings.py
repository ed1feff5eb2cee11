"""Changes to the attributes of modules, such as their data layouts."""

from attrs import evolve

from mlir_prove.checker.data_layout import foreign_layouts, is_layout
from mlir_prove.checker.symbols import Module
from mlir_prove.ir.attributes import Attribute, StringAttr
from mlir_prove.ir.operation import Operation

# These only say how a module is found, and what it may hold.
_HARMLESS = ("sym_name", "sym_visibility", "gpu.container_module", "transform.with_named_sequence")


def changed_setting(old: Operation, new: Operation) -> str | None:
    for is_triple in (False, True):
        # Two that we accept may still pad or pass a value otherwise. Having none leaves that open.
        first, second = _layouts(old, is_triple), _layouts(new, is_triple)
        if first and second and first != second:
            return next(name for name in first | second if first.get(name) != second.get(name))
    for own, other in ((old, new), (new, old)):
        # So a layout must suit what the other side holds too.
        for _, value in foreign_layouts([evolve(own, regions=other.regions)]):
            lacked = own.attributes.items() - other.attributes.items()
            if name := next((name for name, held in lacked if held == value), None):
                return name
    before, after = _settings(old), _settings(new)
    return next((name for name in before | after if before.get(name) != after.get(name)), None)


def moves_to_other_layout(old: Module, new: Module) -> bool:
    """A symbol keeps its counterpart when its module gains a wrapper, but a module does not."""

    def in_effect(home: Module, is_triple: bool) -> dict[str, Attribute]:
        return next(filter(None, (_layouts(module, is_triple) for module in home.enclosing)), {})

    pairs = [(in_effect(old, is_triple), in_effect(new, is_triple)) for is_triple in (False, True)]
    return len(old.enclosing) != len(new.enclosing) and any(a and b and a != b for a, b in pairs)


def _layouts(module: Operation, is_triple: bool) -> dict[str, Attribute]:
    found = {
        name: value
        for name, value in module.attributes.items()
        if is_layout(name, value) and is_triple == (name == "llvm.target_triple")
    }
    # An empty string is as good as none, unless it overrides a specification.
    return {} if [*found.values()] == [StringAttr("")] else found


def _settings(module: Operation) -> dict[str, Attribute]:
    foreign = [value for _, value in foreign_layouts([module])]
    return {
        name: value
        for name, value in module.attributes.items()
        if name not in _HARMLESS and (not is_layout(name, value) or value in foreign)
    }
