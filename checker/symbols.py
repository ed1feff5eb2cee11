"""The modules of a file, what they hold, and which of those name which."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, count

from attrs import frozen

from mlir_prove.checker.linking import links_by_hand, words_in_strings
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DialectAttr,
    DictionaryAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRef,
)
from mlir_prove.ir.fingerprint import fingerprint
from mlir_prove.ir.opaque import captured
from mlir_prove.ir.operation import FUNCTIONS, LIFTED, Operation
from mlir_prove.ir.syntax import UNREAD
from mlir_prove.ir.syntax.comments import without_comments
from mlir_prove.ir.syntax.literals import BadLiteral, string_value
from mlir_prove.ir.syntax.scanner import STRING
from mlir_prove.ir.syntax.unread import UNREAD_SCRIPT
from mlir_prove.ir.types import FunctionType
from mlir_prove.semantics.interpreter.pure_calls import is_called_by_lowerings
from mlir_prove.semantics.state.program import (
    Program,
    has_body,
    symbol_name,
    symbols_of,
    variable_named_by,
)

_NAME = rf"@(?:{STRING}|[\w$.]+)"
# A string is matched only to be passed over.
_REFERENCE = re.compile(rf"({_NAME}(?:\s*:\s*:\s*{_NAME})*)|{STRING}")
# The meaning of these ops takes in what they name.
_FOLLOWED = {("func.call", "callee"), ("memref.get_global", "name")}


# The way to a module or a symbol. A module without a name is its number among such siblings.
Path = tuple[str | int, ...]


@frozen(eq=False)
class Module:
    """`enclosing` runs from `op` outwards."""

    op: Operation
    enclosing: tuple[Operation, ...]

    @property
    def members(self) -> list[Operation]:
        """Neither modules nor transform scripts."""
        return [op for op in _body(self.op) if not _is_module(op) and not is_script(op)]


class File:
    """`symbols` are named by their paths. One shares a name only with its counterpart in `older`.

    `homes` gives each member's module. `missing` has the names that are used but not defined.
    """

    def __init__(self, root: Operation, older: "File | None" = None) -> None:
        self.modules: dict[Path, Module] = {}
        self.homes: dict[Operation, Module] = {}
        self.missing: set[str] = set()
        self._paths: dict[Operation, Path] = {}
        self._tables: dict[Operation, dict[str, Operation]] = {}
        self._fingerprints: dict[Operation, list[object]] = {}
        # For each member and module: the symbols that it names, and whether a check follows.
        self._mentions: dict[Operation, list[tuple[Operation, bool]]] = {}
        self._enter(Module(root, (root,)), ())
        self.symbols: dict[str, Operation] = self._named(older)
        for member, home in self.homes.items():
            self._mentions[member] = list(self._named_by(member, member.walk(), home))
        for module in self.modules.values():
            self._mentions[module.op] = list(self._named_by(module.op, [module.op], module))

    def _enter(self, module: Module, path: Path) -> None:
        self.modules[path] = module
        self._tables[module.op] = symbols_of(module.op)
        unnamed = count()
        for op in _body(module.op):
            name = symbol_name(op)
            if is_script(op):
                continue
            if _is_module(op):
                is_named = name is not None and (*path, name) not in self.modules
                step = name if name is not None and is_named else next(unnamed)
                self._enter(Module(op, (op, *module.enclosing)), (*path, step))
                continue
            self.homes[op] = module
            if name is not None:
                self._paths[op] = (*path, name)

    def _named(self, older: "File | None") -> dict[str, Operation]:
        """A symbol's counterpart has its path, unless its whole module gained or lost a wrapper."""
        known = {older._paths[op]: name for name, op in older.symbols.items()} if older else {}
        old, new = [{path[:-1] for path in paths} for paths in (known, self._paths.values())]
        left, arrived = _alone(old - new), _alone(new - old)
        moves = {path: arrived[short] for short, path in left.items() if short in arrived}
        known = {(*moves.get(path[:-1], path[:-1]), path[-1]): n for path, n in known.items()}
        taken, names = {*known.values()}, {}
        for op, path in sorted(self._paths.items(), key=lambda entry: len(entry[1])):
            short = spelt(_without_wrappers(path))
            own = spelt(path) if short in taken else short
            names[op] = known.pop(path) if path in known else _unique(own, taken)
            taken.add(names[op])
        return {names[op]: op for op in self._paths}

    def program(self, member: Operation) -> Program:
        return Program(member, self._tables[self.homes[member].op])

    def c_interface_of(self, function: Operation) -> Operation | None:
        """The lowered function through which C calls it, or through which it calls C."""
        found = self._tables[self.homes[function].op].get(f"_mlir_ciface_{symbol_name(function)}")
        return found if found and LIFTED in found.attributes else None

    def fingerprint(self, member: Operation) -> list[object]:
        if member not in self._fingerprints:
            self._fingerprints[member] = fingerprint([member])
        return self._fingerprints[member]

    def reached_from(self, roots: Iterable[Operation], *, by_meaning: bool) -> list[Operation]:
        """`roots`, and all that they lead to: through calls and globals, or through any mention."""
        reached = dict.fromkeys(roots)
        pending = list(reached)
        while pending:
            for symbol, is_followed in self._mentions[pending.pop()]:
                if symbol not in reached and (is_followed or not by_meaning):
                    reached[symbol] = None
                    pending.append(symbol)
        return list(reached)

    @cached_property
    def mentioned(self) -> set[Operation]:
        """What something else names."""
        return {s for user, found in self._mentions.items() for s, _ in found if s is not user}

    @cached_property
    def declarations(self) -> list[Operation]:
        return [op for op in self.symbols.values() if op.name in FUNCTIONS and not is_function(op)]

    @cached_property
    def links_by_hand(self) -> bool:
        modules = [module.op for module in self.modules.values()]
        return any(map(links_by_hand, chain(modules, *[op.walk() for op in self.homes])))

    @cached_property
    def named_unseen(self) -> set[Operation]:
        """What is named in a way that no check follows."""
        return {s for found in self._mentions.values() for s, followed in found if not followed}

    @cached_property
    def exposed(self) -> set[Operation]:
        """What anything may use."""
        if self.links_by_hand:
            return set(self.symbols.values())
        entries = [op for op in self.symbols.values() if is_function(op)]
        wrapped = {op for op in entries if "llvm.emit_c_interface" in op.attributes}
        return self.named_unseen | wrapped | set(filter(replaces_runtime, self.symbols.values()))

    def _named_by(
        self, user: Operation, ops: Iterable[Operation], home: Module
    ) -> Iterator[tuple[Operation, bool]]:
        for op in ops:
            variable = variable_named_by(op)
            if variable is not None and (symbol := self._resolved((variable,), home)) in self.homes:
                yield symbol, user.name == "func.func"
            for word in words_in_strings(op):
                if (symbol := self._resolved((word,), home)) is None:
                    self.missing.add(word)
                elif symbol in self.homes and not (symbol is user and UNREAD in op.attributes):
                    yield symbol, False
            for name, value in op.attributes.items():
                is_followed = user.name == "func.func" and (op.name, name) in _FOLLOWED
                for path in _paths_in_text(op.string(name)) if name == UNREAD else _paths(value):
                    symbol = self._resolved(path, home)
                    if symbol is None:
                        self.missing.add(path[-1])
                    # Unread text starts with its own name.
                    elif symbol in self.homes and not (symbol is user and name == UNREAD):
                        yield symbol, is_followed

    def _resolved(self, path: tuple[str, ...], home: Module) -> Operation | None:
        """A path into an op that is not a module stops at that op."""
        tables = (self._tables[module] for module in home.enclosing)
        found = next((table[path[0]] for table in tables if path[0] in table), None)
        for name in path[1:]:
            if found is not None and found in self._tables:
                found = self._tables[found].get(name)
        return found


def new_c_wrappers(old: File, new: File) -> Iterator[tuple[str, str]]:
    """Each function that has gained a C interface, with the name of that."""
    names = {op: name for name, op in new.symbols.items()}
    for name, function in old.symbols.items():
        wrapper = new.c_interface_of(new.symbols[name]) if name in new.symbols else None
        if wrapper and is_function(function) and is_function(wrapper):
            yield from [(name, names[wrapper])] * (names[wrapper] not in old.symbols)


def is_private(symbol: Operation) -> bool:
    return symbol.attributes.get("sym_visibility") in (StringAttr("private"), StringAttr("nested"))


def is_function(op: Operation) -> bool:
    if op.name in FUNCTIONS:
        return has_body(op) or UNREAD in op.attributes
    return op.name.endswith(".func") or is_like_a_function(op)


def is_like_a_function(op: Operation) -> bool:
    """Whether an op of any dialect has a name, a type, and a body that takes just its inputs."""
    type = getattr(op.attributes.get("function_type"), "type", None)
    if not (isinstance(type, FunctionType) and _is_named_region(op)):
        return False
    blocks = op.regions[0].blocks
    takes_inputs = tuple([argument.type for argument in op.body.arguments]) == type.inputs
    return takes_inputs and all(block.operations for block in blocks) and not captured(op)


def _is_named_region(op: Operation) -> bool:
    is_alone = not (op.operands or op.results or op.successors or UNREAD in op.attributes)
    return is_alone and symbol_name(op) is not None and len(op.regions) == 1 and has_body(op)


def is_script(op: Operation) -> bool:
    """A transform script, or a module of nothing else. It steers the compiler and never runs."""
    if UNREAD in op.attributes:
        return UNREAD_SCRIPT in op.attributes
    if op.name == "builtin.module":
        return bool(body := _body(op)) and all(map(is_script, body))
    return op.name.startswith("transform.")


def _is_module(op: Operation) -> bool:
    """Another dialect's op counts as one if it holds functions, as `gpu.module` does."""
    if op.name == "builtin.module":
        return bool(op.regions)
    is_plain = _is_named_region(op) and len(op.regions[0].blocks) == 1 and not op.body.arguments
    is_plain = is_plain and not is_function(op) and not captured(op)
    return is_plain and any(map(is_function, op.body.operations))


def _body(module: Operation) -> list[Operation]:
    return [op for region in module.regions for b in region.blocks for op in b.operations]


def spelt(path: Path) -> str:
    return "::".join(map(str, path))


def _without_wrappers(path: Path) -> Path:
    """The first module without a name adds nothing to the names of its symbols."""
    return tuple([step for step in path if step != 0])


def _alone(paths: Collection[Path]) -> dict[Path, Path]:
    """By its path without wrappers, each that shares that with no other."""
    counts = Counter(map(_without_wrappers, paths))
    return {short: path for path in paths if counts[short := _without_wrappers(path)] == 1}


def _unique(name: str, taken: Container[str]) -> str:
    return next(n for n in chain([name], (f"{name}#{i}" for i in count(2))) if n not in taken)


def _paths(attribute: Attribute) -> Iterator[tuple[str, ...]]:
    match attribute:
        case SymbolRef(path):
            yield path
        case ArrayAttr(elements):
            for element in elements:
                yield from _paths(element)
        case DictionaryAttr(entries):
            for _, value in entries:
                yield from _paths(value)
        case DialectAttr(_, str(text)) | OpaqueAttr(text):
            yield from _paths_in_text(text)


def _paths_in_text(text: str) -> Iterator[tuple[str, ...]]:
    for reference in filter(None, _REFERENCE.findall(without_comments(text))):
        # No symbol can be defined with a bad name.
        with suppress(BadLiteral):
            names = [name[1:] for name in re.findall(_NAME, reference)]
            yield tuple(string_value(name) if name[0] == '"' else name for name in names)


def replaces_runtime(op: Operation) -> bool:
    """Whether it defines a name that lowered code calls."""
    is_defined = op.name != "func.func" or has_body(op)
    return is_defined and is_called_by_lowerings(symbol_name(op) or "")
