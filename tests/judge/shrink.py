"""Making a finding smaller, by the same cuts in both of its modules."""

from mlir_prove.ir.attributes import SymbolRef
from mlir_prove.ir.syntax import print_op
from tests.judge import comparison
from tests.judge.mutants import is_valid
from tests.judge.trees import Edit, edited, function_of, sites, used_by, without_results

_ROUNDS = 6


def _key(op):
    """A changed or moved op keeps its place in the text that it was read from."""
    return op.position, op.name


def _unneeded(module, keys):
    """Those of the ops `keys` whose results nothing uses."""
    used = used_by(module)
    ops = [site.op for site in sites(module) if site.later and _key(site.op) in keys]
    return [op for op in ops if used.isdisjoint(op.results)]


def _cut(pair, cuts):
    """A cut is the key of an op, or the place of a result. What only they needed goes too."""
    pair = [without_results(module, cuts) for module in pair]
    pair = [edited(m, Edit(dict.fromkeys(_unneeded(m, cuts), ()))) for m in pair]
    while True:
        keys = {_key(s.op) for m in pair for s in sites(m) if s.op.name == "arith.constant"}
        dead = [_unneeded(module, keys) for module in pair]
        if not any(dead):
            return _without_unused_symbols(pair)
        pair = [edited(m, Edit(dict.fromkeys(ops, ()))) for m, ops in zip(pair, dead, strict=True)]


def _without_unused_symbols(pair):
    """Globals stay, as an input has a place for each."""
    attributes = [value for m in pair for op in m.walk() for value in op.attributes.values()]
    used = {"f", *[value.path[0] for value in attributes if isinstance(value, SymbolRef)]}
    unused = [
        op
        for module in pair
        for op in module.body.operations
        if op.name == "func.func" and op.string("sym_name") not in used
    ]
    return [edited(module, Edit(dict.fromkeys(unused, ()))) for module in pair]


def _cuts(pair):
    results = range(len(function_of(pair[0]).body.operations[-1].operands))
    keys = {_key(site.op) for module in pair for site in sites(module)}
    return [*results, *dict.fromkeys(_key(op) for m in pair for op in _unneeded(m, keys))]


def _still_found(checker, rulings, pairs, result, ruling):
    """For each pair, its result and its ruling if the finding is the same, and otherwise `None`."""
    conditions = set(comparison.conditions_of(result))
    for pair, new in zip(pairs, checker.results(pairs), strict=True):
        is_like = new["verdict"] == result["verdict"]
        if is_like and set(comparison.conditions_of(new)) <= conditions:
            (again,) = rulings(pair[0], [pair[1]], [new], [ruling.input])
            yield (new, again) if again[:2] == ruling[:2] else None
        else:
            yield None


def shrunk(checker, rulings, pair, result, ruling):
    """Starting the checker takes longest, so a round tries each cut, and then many at once."""
    for _ in range(_ROUNDS):
        text = list(map(print_op, pair))
        tried = {cut: _cut(pair, {cut}) for cut in _cuts(pair)}
        tried = {
            cut: new
            for cut, new in tried.items()
            if all(map(is_valid, new)) and list(map(print_op, new)) != text
        }
        found = _still_found(checker, rulings, list(tried.values()), result, ruling)
        good = [cut for cut, again in zip(tried, found, strict=True) if again]
        if not good:
            break
        joint = [_cut(pair, set(good[:count])) for count in range(len(good), 0, -1)]
        for new, again in zip(
            joint, _still_found(checker, rulings, joint, result, ruling), strict=True
        ):
            if again:
                pair, (result, ruling) = new, again
                break
    return pair, result, ruling
