"""Specs from PDL and PDLL: one verdict for each pattern, from those of its instances."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from attrs import evolve, frozen

from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.expressions import Expression
from mlir_prove.checker.rules.flags import Flag
from mlir_prove.checker.rules.pdl.attributes import has_open_fastmath
from mlir_prove.checker.rules.pdl.graph import Graph, NeverMatches
from mlir_prove.checker.rules.pdl.instances import Instance, instances
from mlir_prove.checker.rules.pdl.nodes import Node
from mlir_prove.checker.rules.pdl.reader import read_patterns
from mlir_prove.checker.specs.cases import check_case, combined, is_final, shown_at
from mlir_prove.checker.specs.directives import Directives, directives_in, types_in
from mlir_prove.checker.specs.pairs import check_module
from mlir_prove.checker.specs.pdll import Compiler
from mlir_prove.ir.errors import InputError, InvalidIR, Position, Source
from mlir_prove.ir.llvm.layout import leaf_types
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.syntax import parse, print_type
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.types import MemRefType, PointerType, Type
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.values import holds_floats

# A counterexample reads best in the first.
SCALAR_TYPES = "i8, i32, i64, index, i1, f32, f16, f64"
OTHER_TYPES = """
    tensor<?xf32>, tensor<?x?xf32>, tensor<4xf32>, tensor<?xi32>, vector<4xf32>, vector<4xi32>,
    complex<f32>, f32
"""
_MOST_INSTANCES = 5000
# All the instances together may take so many times `--timeout`.
_TIMEOUTS = 6
_COMMENTS_ABOVE = re.compile(r"^(?:[^\S\n]*(?://.*)?\n)*[^\n]*\Z", re.MULTILINE)

Checked = list[tuple[Instance, Result]]


@frozen(slots=False)
class PatternSpec:
    """`pdl` is the pattern's text as PDL, and `types` are those that a comment lists, if any.

    `conditions` and `flags` come from a suggestion.
    """

    name: str
    position: Position
    directives: Directives
    pattern: Node
    pdl: str
    types: tuple[Type, ...]
    conditions: tuple[Expression, ...] = ()
    flags: tuple[Flag, ...] = ()
    most_checks = _TIMEOUTS + 2

    @property
    def content(self) -> Hashable:
        return self.pdl, self.types, self.directives

    @property
    def basis(self) -> str:
        return f"{self.position.source.text}\n{self.pdl}"

    @cached_property
    def cases(self) -> list[Instance]:
        graph = Graph(self.pattern, self.position.source)
        for types in self._type_lists:
            if found := list(islice(instances(graph, types), _MOST_INSTANCES + 1)):
                break
        return [evolve(case, conditions=self.conditions, flags=self.flags) for case in found]

    @property
    def _type_lists(self) -> list[tuple[Type, ...]]:
        """The first for which the ops are valid counts."""
        return [self.types] if self.types else list(map(_types, (SCALAR_TYPES, OTHER_TYPES)))

    @property
    def _all_types(self) -> list[Type]:
        return list(dict.fromkeys(type for types in self._type_lists for type in types))

    def amended(
        self, conditions: Sequence[Expression], flags: Sequence[Flag] = ()
    ) -> "PatternSpec":
        return evolve(self, conditions=(*self.conditions, *conditions), flags=(*self.flags, *flags))

    def check(self) -> Result:
        try:
            return self._checked()
        except Unsupported as cause:
            return Result(verdict=Verdict.UNSUPPORTED, reason=str(cause), unsupported=cause.subject)
        except NeverMatches as cause:
            return Result(verdict=Verdict.VACUOUS, reason=f"it never matches: {cause}")
        except InvalidIR as fault:
            return Result(verdict=Verdict.INVALID, reason=str(fault))

    def _checked(self) -> Result:
        options = self.directives.options
        checked: Checked = []
        left_out: Checked = []
        if not self.cases:
            advice = "a comment '// TYPES: ...' lists others"
            raise NeverMatches(f"its ops are not valid for {_listed(self._all_types)}; {advice}")
        budget = Budget(options.timeout * _TIMEOUTS)
        for instance in self.cases[:_MOST_INSTANCES]:
            if (checked or left_out) and budget.is_spent():
                break
            result = check_case(instance, options)
            if result.verdict is Verdict.UNSUPPORTED and instance.choice:
                left_out.append((instance, result))
                continue
            if is_final(result):
                return shown_at(instance, result)
            checked.append((instance, result))
            if result.verdict in (Verdict.TESTED, Verdict.UNKNOWN):
                # Only a failure can matter now, and most show at once.
                options = evolve(options, timeout=self.directives.options.timeout / 10)
        # Only values of attributes are left out, never a type.
        covered = [at.types for at, _ in checked]
        for instance, result in left_out:
            if instance.types not in covered:
                return shown_at(instance, result)
        result = combined(checked)
        named = _about_the_payload([at for at, _ in checked], options)
        result = evolve(
            result,
            notes=(*result.notes, *self._notes(checked)),
            assumptions=(*result.assumptions, *named),
        )
        return self._limited(result, checked, left_out)

    def _notes(self, checked: Checked) -> Iterator[str]:
        used = {
            t for at, found in checked if found.verdict is not Verdict.VACUOUS for t in at.types
        }
        # Any other is only made on the way, or forced on an input.
        if used := used.intersection(self.cases[0].listed) or used:
            order = dict.fromkeys([*self._all_types, *sorted(used, key=print_type)])
            yield f"for {_listed(type for type in order if type in used)}"
        yield from dict.fromkeys(self.cases[0].graph.notes)

    def _limited(self, result: Result, checked: Checked, left_out: Checked) -> Result:
        """Weaker, if some instances have no verdict."""
        limits, tried = [], len(checked) + len(left_out)
        if left_out:
            limits.append(_all_but([at for at, _ in left_out], [at for at, _ in checked]))
            result = evolve(result, reason=result.reason or left_out[0][1].reason)
        if tried < len(self.cases):
            limits.append(f"the first {tried} choices of types and attributes")
        if not limits:
            return result
        weaker = {Verdict.PROVED: Verdict.BOUNDED, Verdict.VACUOUS: Verdict.UNKNOWN}
        verdict = weaker.get(result.verdict, result.verdict)
        return evolve(result, verdict=verdict, limits=(*result.limits, *limits))

    def is_proved_by(self, result: Result) -> bool:
        return result.verdict is Verdict.PROVED


def _about_the_payload(checked: Sequence[Instance], options: Options) -> Iterator[str]:
    """An instance is a whole function, where a match has code around it."""
    if _may_choose(checked, options):
        yield "no-other-users"
    types = {at.typing[slot] for at in checked for slot in at.graph.matched[-1].results}
    if any(_has_addresses(type) or _has_nans(type) for type in types):
        yield "root-as-result"
    if any(has_trait(at.graph.matched[-1].schema.name, "Maskable") for at in checked):
        yield "unmasked-root"


def _held(type: Type) -> Iterator[Type]:
    """It, and the types of its elements and members at any depth."""
    yield type
    for inner in {scalar_of(type), *leaf_types(type)} - {type}:
        yield from _held(inner)


def _has_addresses(type: Type) -> bool:
    return any(isinstance(held, MemRefType | PointerType) for held in _held(type))


def _has_nans(type: Type) -> bool:
    return any(map(holds_floats, _held(type)))


def _may_choose(checked: Sequence[Instance], options: Options) -> bool:
    """Whether a matched op but the root may choose its result.

    An instance shows that choice to no one else. A payload may, even as an input of the pattern.
    """
    ops = [(at, op) for at in checked for op in at.graph.matched[:-1] if not op.is_constant]
    # The bits of a NaN are a choice too.
    makes_nans = any(_has_nans(at.typing[slot]) for at, op in ops for slot in op.results)
    if makes_nans or any(has_open_fastmath(op) for _, op in ops):
        return True
    results = (check_module(parse(t), options) for t in {at.repetition(op) for at, op in ops})
    return any(
        result.verdict not in (Verdict.PROVED, Verdict.VACUOUS)
        or not set(result.assumptions) <= {"source-poison"}
        for result in results
    )


def _all_but(left_out: Sequence[Instance], checked: Sequence[Instance]) -> str:
    """Names each setting that was never checked, or else the whole choice."""
    seen = {setting for instance in checked for setting in instance.settings}
    names = [
        name
        for instance in left_out
        for name in [s for s in instance.settings if s not in seen] or [f"({instance})"]
    ]
    return f"all but {', '.join(dict.fromkeys(names))}"


def _types(text: str) -> tuple[Type, ...]:
    reader = AttributeReader(Source("<types>", text))
    return tuple(reader.separated(reader.type))


def _listed(types: Iterable[Type]) -> str:
    return ", ".join(map(print_type, types))


def read(
    file: Source, start: int, end: int, options: Options, compiler: Compiler | None
) -> Iterator[PatternSpec | InputError]:
    """The patterns between two offsets, which are PDLL if there is a `compiler`.

    A pattern owns the comments just above it, and all up to those of the next.
    """
    try:
        if compiler:
            patterns = list(compiler.patterns(file, start, end))
        else:
            blank = re.sub(r"[^\n]", " ", file.text[:start])
            patterns = list(
                read_patterns(Source(file.name, blank + file.text[start:end]), _in_place)
            )
    except InputError as error:
        yield error
        return
    above = [_COMMENTS_ABOVE.search(file.text, start, node.offset) for node, _ in patterns[1:]]
    edges = [start, *[found.start() for found in above if found], end]
    for (pattern, pdl), first, last in zip(patterns, edges, edges[1:], strict=False):
        at = position_at(file, pattern.offset)
        try:
            directives = directives_in(file, first, last, options)
            types = types_in(file, first, last)
        except InputError as error:
            yield error
        else:
            yield PatternSpec(pattern.name or "pattern", at, directives, pattern, pdl, types)


def _in_place(offset: int, location: str) -> int:
    return offset
