"""The types that a custom form leaves out, from those that it writes."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from mlir_prove.ir.schema.ops import OpSchema
from mlir_prove.ir.schema.relations import Derivation


def inference_steps(schema: OpSchema, written: Iterable[str]) -> list[Derivation] | None:
    """In order, given the groups that admit one type only. `None` if some type stays open."""
    groups = (*schema.operands, *schema.results)
    # Nothing but their types says how many such results there are.
    uncounted = {group.name for group in schema.results if group.arity == "many"}
    known = {*written, *(g.name for g in groups if g.constraint.only and g.name not in uncounted)}
    candidates = [
        step for step in _derivations(schema) if not (step.spreads and step.target in uncounted)
    ]
    steps = []
    while step := next(
        (s for s in candidates if s.source in known and s.target not in known), None
    ):
        steps.append(step)
        known.add(step.target)
    return steps if all(group.name in known for group in groups) else None


def _derivations(schema: OpSchema) -> Iterator[Derivation]:
    yield from schema.derives
    alike = [match.names for match in schema.matches if match.aspect == "type"]
    if "SameOperandsAndResultType" in schema.traits:
        alike.append(tuple(group.name for group in (*schema.operands, *schema.results)))
    if "SameTypeOperands" in schema.traits:
        alike.append(tuple(group.name for group in schema.operands))
    varying = {g.name for g in (*schema.operands, *schema.results) if g.arity != "one"}
    for names in alike:
        for source, target in permutations(names, 2):
            if source not in varying:
                yield Derivation("same", source, target, spreads=True)
