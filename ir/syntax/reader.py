"""Reading ops, blocks and regions. A dialect's module reads what follows a custom op's name."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve

from mlir_prove.ir.attributes import DYNAMIC, DenseArray, UnitAttr
from mlir_prove.ir.errors import InvalidIR, ParseError, Source
from mlir_prove.ir.limits import MAX_REGION_NESTING, MAX_RESULTS
from mlir_prove.ir.operation import FUNCTIONS, SEGMENTS, Block, Operation, Region, Value
from mlir_prove.ir.schema import DIALECTS, has_trait, schema_of
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.syntax.clauses import ATOMIC_KIND
from mlir_prove.ir.syntax.draft import Draft, Written
from mlir_prove.ir.syntax.lines import read_line
from mlir_prove.ir.syntax.normal_form import completed, normalise
from mlir_prove.ir.syntax.old_spellings import renumber_kinds
from mlir_prove.ir.syntax.scanner import NAME, WORD
from mlir_prove.ir.syntax.scopes import Scopes, Use
from mlir_prove.ir.syntax.unread import (
    UNREAD_CAUSE,
    UnknownSyntax,
    at_unknown_clause,
    skip_op,
    with_unread_body,
    without_false_guesses,
)
from mlir_prove.ir.types import I64, INDEX, FunctionType, Type

_DEFINITION = re.compile(f"%{NAME}")
_USE = re.compile(f"%{NAME}(?:#[0-9]+)?")
_LABEL = re.compile(rf"\^{NAME}")
# How the name of a terminator ends, for the ops that have no schema.
_TERMINATORS = (".yield", ".return", ".br", ".cond_br", ".in_parallel", ".unreachable")

Argument = tuple[Use, Type]
# Reads what follows an op's name.
Read = Callable[["Reader", Draft], None]


class Reader(AttributeReader):
    def __init__(
        self, source: Source, forms: Callable[[str], Read | None], atomic_kinds: Sequence[str]
    ) -> None:
        super().__init__(source)
        self._forms = forms
        self._atomic_kinds = [ATOMIC_KIND.named(word) for word in atomic_kinds]
        self._scopes = Scopes(self)
        # For each open region, the labels that ops have branched to.
        self._targets: list[list[Use]] = []
        self._unread_body: UnknownSyntax | None = None
        self._unread_results: set[str] = set()
        self._current = Draft("builtin.module", self.position(0))

    def file(self) -> Operation:
        start = self.position(self.offset)
        operations, sections = [], set()
        while not self.at_end():
            if self.at(("#", "!")):
                self.define_alias()
            elif self.at("{-#"):
                sections.add(self.offset)
                self.skip_balanced()
            else:
                operations.append(self._module_operation())
        if nested := set(self.resources.starts) - sections:
            raise self.error("a section of resources must be at the top of the file", min(nested))
        if not operations:
            cause = "holds no operations" if self.text.strip() else "is empty"
            raise ParseError(f"the input {cause}", start)
        self._scopes.settle_uses_since(0, report=True)
        if self._scopes.first_fault:
            raise self._scopes.first_fault
        if len(operations) == 1 and operations[0].name == "builtin.module":
            if UNREAD_CAUSE in operations[0].attributes:
                raise ParseError(f"the module has {operations[0].string(UNREAD_CAUSE)}", start)
            return operations[0]
        body = Region((Block((), without_false_guesses(operations)),))
        return Operation("builtin.module", regions=(body,), position=start)

    # Attributes

    def attributes(self, op: Draft) -> None:
        """An optional `{name = value}`."""
        for name, value in self.dictionary().items():
            declared = (schema := schema_of(op.name)) and schema.attributes.get(name)
            # MLIR never takes a bare property from here, and drops a unit that has a value.
            if not (
                declared and (declared.bare or (declared.kind == "unit" and value != UnitAttr()))
            ):
                op.attributes[name] = value

    def flag(self, op: Draft, word: str, name: str = "") -> None:
        """An optional keyword that stands for a unit attribute."""
        if self.accept_word(word):
            op.attributes[name or word] = UnitAttr()

    def properties(self, op: Draft) -> None:
        """An optional `<{name = value}>`."""
        if self.accept("<"):
            given = Written()
            given |= self.dictionary()
            op.attributes |= given
            op.attributes.conflicts += given.conflicts
            op.properties = tuple(given)
            self.expect(">")

    # Operands

    def use(self) -> Use:
        token = self.take(_USE, "a value such as %name")
        return Use(token[0], token.start())

    def uses(self) -> list[Use]:
        """A list without brackets, which may be empty."""
        return self.separated(self.use) if self.at("%") else []

    def value(self, use: Use, type: Type) -> Value:
        if self._unread_results and use.name.partition("#")[0] in self._unread_results:
            raise UnknownSyntax(self._current.name, self._current.position)
        return self._scopes.use(use, type)

    def require_types(self, uses: Sequence[Use], types: Sequence[Type]) -> None:
        if len(uses) != len(types):
            message = f"expected a type for each of {len(uses)} values, but found {len(types)}"
            raise self.error(message, uses[0].offset if uses else self.end)

    def values(self, uses: Sequence[Use], types: Sequence[Type]) -> list[Value]:
        self.require_types(uses, types)
        return list(map(self.value, uses, types))

    def typed_values(self) -> list[Value]:
        """`(%a, %b : T, U)` or `()`"""
        self.expect("(")
        uses = self.uses()
        values = self.values(uses, self.colon().types()) if uses else []
        self.expect(")")
        return values

    def index(self) -> Value:
        return self.value(self.use(), INDEX)

    def indices(self, opener: str) -> list[Value]:
        return self.enclosed(opener, self.index)

    def mixed(self, opener: str) -> tuple[list[Use], DenseArray]:
        """A list of integers and index values, as operands and a `static_*` array."""
        entries = self.enclosed(opener, lambda: self.use() if self.at("%") else self.integer())
        static = tuple(entry if isinstance(entry, int) else DYNAMIC for entry in entries)
        return [entry for entry in entries if isinstance(entry, Use)], DenseArray(I64, static)

    def as_indices(self, uses: Sequence[Use]) -> list[Value]:
        return [self.value(use, INDEX) for use in uses]

    def colon(self) -> "Reader":
        """The `:` before an op's types."""
        if not self.accept(":"):
            if at_unknown_clause(self):
                raise UnknownSyntax(self._current.name, self._current.position)
            raise self.expected("':'")
        return self

    def successor(self) -> int:
        label = self.take(_LABEL, "a block such as ^name")
        if not self._targets:
            raise self.invalid("a branch must be inside a region", label.start())
        self._targets[-1].append(Use(label[0], label.start()))
        return len(self._targets[-1]) - 1

    # Regions

    def definition(self) -> Use:
        token = self.take(_DEFINITION, "a name such as %name")
        return Use(token[0], token.start())

    def argument(self) -> Argument:
        name = self.definition()
        self.expect(":")
        type = self.type()
        self.skip_location()
        return name, type

    def assignments(self) -> tuple[list[Use], list[Use]]:
        """`(%argument = %initial, ...)`, as the arguments and the initial values."""

        def assignment() -> tuple[Use, Use]:
            name = self.definition()
            self.expect("=")
            return name, self.use()

        pairs = self.enclosed("(", assignment)
        return [name for name, _ in pairs], [initial for _, initial in pairs]

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        """A region of the op being read. `arguments` are those that its custom form declared."""
        if self._current.name in FUNCTIONS:
            return self._function_body(arguments)
        return self._region(arguments)

    def terminated_region(
        self, terminator: Draft | str, arguments: Sequence[Argument] = ()
    ) -> Region:
        """A region whose custom form may leave out the terminator."""
        if isinstance(terminator, str):
            terminator = Draft(terminator, self._current.position)
        *blocks, last = self.region(arguments).blocks or (Block((), ()),)
        end = last.operations[-1].name if last.operations else ""
        if not (has_trait(end, "Terminator") or end.endswith(_TERMINATORS)):
            last = Block(last.arguments, (*last.operations, terminator.finish()))
        return Region((*blocks, last))

    def _function_body(self, arguments: Sequence[Argument]) -> Region:
        start = self.offset
        try:
            body = self._region(arguments)
        except UnknownSyntax as cause:
            self._scopes.settle_uses_since(start, report=False)
            self.move_to(start)
            self.skip_balanced()
            self._unread_body = cause
            return Region((Block(tuple(Value(use.name, type) for use, type in arguments), ()),))
        self._scopes.settle_uses_since(start, report=True)
        return body

    def _region(self, arguments: Sequence[Argument]) -> Region:
        if len(self._targets) == MAX_REGION_NESTING:
            raise self.error(f"regions nest deeper than the limit of {MAX_REGION_NESTING}")
        self.expect("{")
        owner, mark = self._current, self._scopes.mark()
        self._targets.append([])
        try:
            blocks = self._blocks(arguments, in_module=owner.name == "builtin.module")
        finally:
            self._current = owner
            self._scopes.forget_since(mark)
            self._targets.pop()
        return Region(tuple(blocks))

    def _blocks(self, arguments: Sequence[Argument], *, in_module: bool) -> list[Block]:
        blocks: list[Block] = []
        numbers: dict[str, int] = {}
        if arguments and self.at("^"):
            raise self.error("the op has already named the arguments of this block")
        if arguments or not self.at(("^", "}")):
            blocks.append(self._block(arguments, in_module))
        while not self.accept("}"):
            label = self.take(_LABEL, "'}'")
            if numbers.setdefault(label[0], len(blocks)) != len(blocks):
                self._scopes.fault(f"the block {label[0]} is defined twice", label.start())
            arguments = self.enclosed("(", self.argument) if self.at("(") else []
            self.expect(":")
            blocks.append(self._block(arguments, in_module))
        return self._linked(blocks, numbers) if self._targets[-1] else blocks

    def _linked(self, blocks: list[Block], numbers: dict[str, int]) -> list[Block]:
        """Until its region ends, an op's successors count the labels in order of mention."""
        for target in self._targets[-1]:
            if target.name not in numbers:
                self._scopes.fault(f"the block {target.name} is not defined", target.offset)
        targets = [numbers.get(target.name, 0) for target in self._targets[-1]]

        def link(op: Operation) -> Operation:
            successors = tuple(targets[mention] for mention in op.successors)
            return evolve(op, successors=successors) if successors else op

        return [Block(block.arguments, tuple(map(link, block.operations))) for block in blocks]

    def _block(self, arguments: Sequence[Argument], in_module: bool) -> Block:
        values = tuple(self._scopes.define(name, type) for name, type in arguments)
        operations = []
        while not (self.at(("}", "^")) or self.at_end()):
            operations.append(self._module_operation() if in_module else self._inner_operation())
        return Block(values, without_false_guesses(operations) if in_module else tuple(operations))

    # Operations

    def _module_operation(self) -> Operation:
        start = self.offset
        try:
            return self._operation()
        except UnknownSyntax as cause:
            self._scopes.settle_uses_since(start, report=False)
            self.move_to(start)
            self._unread_results.update(name.name for name, _ in self._result_names())
            return skip_op(self, start, cause)

    def _inner_operation(self) -> Operation:
        dialect, dot, _ = self.next_word().partition(".")
        is_foreign = dot and dialect not in DIALECTS and not self._forms(self.next_word())
        return (read_line(self, self._scopes.visible) if is_foreign else None) or self._operation()

    def _operation(self) -> Operation:
        start = self.offset
        names = self._result_names()
        self._current = draft = Draft("", self.position(self.offset), names_results=bool(names))
        if self.at('"'):
            self._generic_form(draft)
        else:
            self._custom_form(draft)
        self.skip_location()
        unread_body, self._unread_body = self._unread_body, None
        normalise(draft)
        op = draft.finish(self._results(names, draft, start))
        if unread_body:
            return with_unread_body(op, unread_body.stand_in(self, start))
        try:
            return completed(op)
        except InvalidIR as fault:
            self._scopes.first_fault = self._scopes.first_fault or fault
            return op

    def _result_names(self) -> list[tuple[Use, int]]:
        if not self.at("%"):
            return []
        names = self.separated(self._result_name)
        self.expect("=")
        return names

    def _result_name(self) -> tuple[Use, int]:
        name = self.definition()
        count = self.integer() if self.accept(":") else 1
        if not 1 <= count <= MAX_RESULTS:
            raise self.error(f"expected between 1 and {MAX_RESULTS} results", name.offset)
        return name, count

    def _results(self, names: list[tuple[Use, int]], draft: Draft, start: int) -> list[Value]:
        named = sum(count for _, count in names)
        if named != len(draft.results):
            if names:
                message = f"'{draft.name}' has {len(draft.results)} results, but {named} are named"
                self._scopes.fault(message, start)
            return [Value("%unnamed", type) for type in draft.results]
        spellings = (
            name if count == 1 else Use(f"{name.name}#{number}", name.offset)
            for name, count in names
            for number in range(count)
        )
        return list(map(self._scopes.define, spellings, draft.results))

    def _custom_form(self, draft: Draft) -> None:
        start = self.offset
        if not self.peek(WORD):
            raise self.error("expected an operation")
        word = self.take(WORD, "an operation")[0]
        for draft.name in (word,) if "." in word else (f"func.{word}", f"builtin.{word}"):
            if read := self._forms(draft.name):
                read(self, draft)
                return
        if "." not in word:
            raise self.error(f"expected an operation, not '{word}'", start)
        raise UnknownSyntax(word, draft.position)

    def _generic_form(self, draft: Draft) -> None:
        draft.name = self.string()
        uses = self.enclosed("(", self.use)
        if self.at("["):
            draft.successors = self.enclosed("[", self.successor)
        self.properties(draft)
        if self.at("("):
            draft.regions = self.enclosed("(", self.region)
        self.attributes(draft)
        # A property that the op declares wins. MLIR drops any other, or keeps both.
        declared = schema.inherent if (schema := schema_of(draft.name)) else frozenset()
        winners = declared.intersection(draft.properties) - {SEGMENTS}
        draft.attributes.conflicts = [n for n in draft.attributes.conflicts if n not in winners]
        draft.attributes.repeated.clear()
        renumber_kinds(draft, self._atomic_kinds)
        self.expect(":")
        signature = self.signature()
        draft.operands = self.values(uses, signature.inputs)
        draft.results = list(signature.results)

    def signature(self) -> FunctionType:
        """A function type, or an alias of one."""
        if not self.at("!"):
            return self.function_type()
        start = self.offset
        if type(found := self.type()) is not FunctionType:
            raise self.error("expected a function type", start)
        return found
