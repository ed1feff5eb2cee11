"""Running both sides on concrete inputs, and deciding whether they truly differ."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve, frozen

from checker.observations import Observation, observations
from checker.options import Options
from checker.outcome import Outcome, execute, modelling_for, out_parameter_sizes
from checker.pair import Pair
from ir.types import MemRefType
from semantics.concrete.kernels import same
from semantics.concrete.numbers import Array
from semantics.concrete.run import Broken, ConcreteRun, Variation
from semantics.concrete.valuation import Valuation
from semantics.errors import Deadline, TooLarge
from semantics.knowledge import Knowledge
from semantics.run import Observer, Side
from semantics.smt.solver import Solver
from semantics.terms.node import FALSE, INT, TRUE
from semantics.values import Tensor

# Beyond so many executed ops, loops are summarised, which is slower to start and faster to run.
_ITERATED_STEPS = 3000

# A difference within this many times the spread of the variations may be rounding alone.
_TOLERANCE = 4

_APPROXIMATE = {"library", "fastmath"}
_HOISTED = ("scf.for", "scf.if", "scf.index_switch", "affine.for", "affine.if")
_OPEN = {*_APPROXIMATE, "reduction", "choice"}


@frozen(eq=False)
class Difference:
    """How the target fails on `valuation`: by a `fault`, or in an `observation`.

    `where` marks the differing elements. It is `None` if the shapes differ.
    """

    pair: Pair
    valuation: Valuation
    variation: Variation
    source: Outcome
    target: Outcome | None
    fault: Broken | None = None
    observation: Observation | None = None
    where: Array | None = None


@frozen
class Agreement:
    """`excuses` names what explained away a difference: `reduction`, `library` and so on."""

    excuses: frozenset[str] = frozenset()
    has_poison: bool = False
    is_trivial: bool = False


@frozen
class Excluded:
    """The source is undefined on these inputs, or the model leaves them out."""

    fault: Broken


class Replayer:
    def __init__(self, pair: Pair, options: Options, solver: Solver) -> None:
        self.pair, self._options, self._solver = pair, options, solver
        self._summarises: set[Side] = set()
        # Whether a run is given up once it is too long to go trip by trip.
        self.is_impatient = False

    def run(
        self,
        side: Side,
        valuation: Valuation,
        deadline: Deadline,
        variation: Variation = Variation(),  # noqa: B008
        observer: Observer | None = None,
    ) -> Outcome:
        """Raises `Broken` if a condition fails."""
        program = self.pair.source if side == "source" else self.pair.target
        modelling = modelling_for(self.pair, self._options)
        while True:
            knowledge, summarises = Knowledge(self._solver, deadline), side in self._summarises
            run = ConcreteRun(program, side, modelling, knowledge, valuation, variation, summarises)
            run.observer = observer
            if not summarises:
                run.steps_left = _ITERATED_STEPS + 4 * len(program.operations)
            try:
                outcome = execute(run, self.pair)
            except TooLarge:
                if summarises or run.steps_left >= 0 or self.is_impatient:
                    raise
                self._summarises.add(side)
                continue
            if side == "source":
                sizes = out_parameter_sizes(self.pair, outcome).items()
                valuation.numbers.update({name: size.value for name, size in sizes})
            return outcome

    def compare(
        self, valuation: Valuation, deadline: Deadline, choices: int = 0
    ) -> Difference | Agreement | Excluded:
        """`choices` settles what MLIR leaves open in the target."""
        try:
            source = self.run("source", valuation, deadline)
        except Broken as fault:
            return Excluded(fault)
        if self._is_order_open(source):
            return Agreement(frozenset({"order"}), is_trivial=True)
        variation = Variation(choices)
        try:
            target = self.run("target", valuation, deadline, variation)
        except Broken as fault:
            if fault.condition.severity == "given":
                return Excluded(fault)
            if self._is_hoisted_onto_poison(fault, valuation):
                return Agreement(frozenset({"hoisting"}), is_trivial=True)
            return self._confirm_fault(
                Difference(self.pair, valuation, variation, source, None, fault)
            )
        found = Difference(self.pair, valuation, variation, source, target)
        seen = [_Comparison(o, source, target) for o in observations(self.pair, source, target)]
        excuses: frozenset[str] = frozenset()
        if any(comparison.differs for comparison in seen):
            excuses = self._rule_out_noise(found, seen)
        for comparison in seen:
            if comparison.differs:
                return evolve(found, observation=comparison.observation, where=comparison.where)
        values = [c for c in seen if c.observation.failure is None]
        is_trivial = bool(values) and not any(comparison.says_something for comparison in values)
        return Agreement(excuses, any(comparison.has_poison for comparison in values), is_trivial)

    def _is_order_open(self, source: Outcome) -> bool:
        """Whether aliased arguments make a linalg op depend on an order that the target chose.

        The op's iterator types let a compiler tile it or run it in parallel.
        """
        shared = source.run.memory.shared.values()
        is_aliased = len({memref.places[0].allocation for memref in shared}) < len(shared)
        is_dependent = is_aliased and "dependent iterations" in source.run.notes
        return is_dependent and self.pair.schedules_linalg

    def _is_hoisted_onto_poison(self, fault: Broken, valuation: Valuation) -> bool:
        """Whether a pure loop or branch that the source has too meets an input that is poison.

        MLIR hoists such ops out of loops, so it does not hold that to be undefined.
        """
        op = fault.condition.op
        if op.name not in _HOISTED or not fault.condition.failure.endswith("is poison"):
            return False
        before, after = [
            sum(other.name == op.name for other in program.operations)
            for program in (self.pair.source, self.pair.target)
        ]
        operands = [value.type for inner in op.walk() for value in inner.operands]
        is_pure = not any(isinstance(type, MemRefType) for type in operands)
        return is_pure and after <= before and valuation.has_poison

    def _variations(self, notes: set[str], is_large: bool = False) -> Iterator[Variation]:
        reorders = "reduction" in notes and not self._options.strict_float
        if reorders or notes & _APPROXIMATE:
            yield from (
                Variation(noise=noise, reorders=reorders)
                for noise in (3, 1, 2)[: 1 if is_large else 3]
            )
        if "choice" in notes:
            yield from (Variation(choices) for choices in range(1, 8))

    def _confirm_fault(self, found: Difference) -> Difference | Agreement:
        notes, deadline = found.source.run.notes & _OPEN, found.source.run.knowledge.deadline
        for variation in self._variations(notes):
            try:
                self.run("source", found.valuation, deadline, variation)
            except Broken:
                return Agreement(frozenset(notes), is_trivial=True)
        return found

    def _rule_out_noise(self, found: Difference, seen: "list[_Comparison]") -> frozenset[str]:
        """Clears each difference that another legal run of the source might not show."""
        assert found.target is not None
        deadline, target_notes = found.source.run.knowledge.deadline, found.target.run.notes
        notes = (found.source.run.notes & _OPEN) | (target_notes & _APPROXIMATE)
        is_large = found.source.run.is_large
        for variation in self._variations(notes, is_large):
            try:
                source, target = (
                    self.run("source", found.valuation, deadline, variation),
                    found.target,
                )
                if variation.noise and target_notes & _APPROXIMATE:
                    noisy = evolve(found.variation, noise=variation.noise)
                    target = self.run("target", found.valuation, deadline, noisy)
                again = [
                    _Comparison(o, source, target) for o in observations(self.pair, source, target)
                ]
            except Broken:
                again = []
            for number, comparison in enumerate(seen):
                comparison.temper(again[number] if len(again) == len(seen) else None, is_large)
            if not any(comparison.differs for comparison in seen):
                break
        if "fastmath" in notes:
            for comparison in seen:
                comparison.ignore_overflow()
        return frozenset(notes - ({"reduction"} if self._options.strict_float else set()))


def arrays_of(outcome: Outcome, tensor: Tensor) -> tuple[Array, Array]:
    """The elements of a concrete tensor, and where they are poison."""
    run = outcome.run
    assert isinstance(run, ConcreteRun)
    return run.whole(tensor.element.term, tensor), run.whole(tensor.element.poison, tensor)


class _Comparison:
    """One observation on concrete outcomes."""

    def __init__(self, observation: Observation, source: Outcome, target: Outcome) -> None:
        self.observation, self.where = observation, None
        self.has_poison = self.says_something = self._shapes_differ = False
        decided, expected, actual = source.run.decided, observation.expected, observation.actual
        if decided(observation.shape_claim) is FALSE:
            self._shapes_differ = True
        elif decided(observation.element_context) is TRUE:
            (self._old, old_poison), (self._new, self._poison) = (
                arrays_of(source, expected),
                arrays_of(target, actual),
            )
            self._is_float = expected.element.term.sort != INT
            with np.errstate(all="ignore"):
                self.where = np.asarray(
                    ~old_poison & (self._poison | ~self._same(self._old, self._new))
                )
                self.has_poison = bool(old_poison.any())
                self.says_something = bool((~old_poison & (self._old == self._old)).any())

    def _same(self, a: Array, b: Array) -> Array:
        return same(a, b) if self._is_float else np.asarray(a == b)

    @property
    def differs(self) -> bool:
        return self._shapes_differ or (self.where is not None and bool(self.where.any()))

    def temper(self, other: "_Comparison | None", is_the_only: bool) -> None:
        """Keeps only the differences that `other`, a variation, shows too and cannot explain."""
        if not self.differs:
            return
        self._shapes_differ &= other is not None and other._shapes_differ
        if self.where is None:
            return
        if other is None or other.where is None or other.where.shape != self.where.shape:
            self.where = np.zeros_like(self.where)
            return
        with np.errstate(all="ignore"):
            moved = ~(self._same(self._old, other._old) & self._same(self._new, other._new))
            spread = _gap(self._old, other._old) + _gap(self._new, other._new)
            if is_the_only and self._is_float:
                # One variation may leave an element in place by chance.
                spread = np.maximum(spread, np.median(np.nan_to_num(spread)))
                moved |= spread > 0
            is_far = _gap(self._old, self._new) > _TOLERANCE * spread
        self.where = self.where & other.where & (self._poison | ~moved | is_far)

    def ignore_overflow(self) -> None:
        """Reassociation can create or remove an infinity or a NaN."""
        if self.where is not None and self._is_float:
            self.where = self.where & (
                self._poison | (np.isfinite(self._old) & np.isfinite(self._new))
            )


def _gap(a: Array, b: Array) -> Array:
    return np.where(a == b, 0, np.abs(a.astype(np.float64) - b.astype(np.float64)))
