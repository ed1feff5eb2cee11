"""A meaning's parameters are bound to the parts of its op by name."""

import pytest

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.schema import known_schema
from mlir_prove.ir.syntax import parse
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.binding import bind

OPS = {
    op.name: op
    for op in parse("""
      func.func @f(%t: tensor<?x8xf32>, %i: index, %j: index, %x: f32, %v: vector<4xf32>) {
        %s = tensor.extract_slice %t[%i, 0] [2, %j] [1, 1] : tensor<?x8xf32> to tensor<2x?xf32>
        %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
        %r = vector.transfer_read %t[%i, %j], %x : tensor<?x8xf32>, vector<4xf32>
        %o = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
        %m = vector.reduction <maxnumf>, %v, %x : vector<4xf32> into f32
        %a = arith.addi %i, %j overflow<nsw, nuw> : index
        %b = arith.subi %i, %j : index
        %d = arith.divsi %i, %j exact : index
        %e = index.divs %i, %j
        %p = arith.cmpi ult, %i, %j : index
        %n = arith.index_cast %i : index to i8
        scf.index_switch %i case 3 { scf.yield } case 5 { scf.yield } default { scf.yield }
        return
      }""").walk()
}


def given(name, function, aliases=None, family=()):
    """What `function` returns when each operand's value is its name."""
    op = OPS[name]
    bound = bind(name, function, aliases or {}, [name, *family])
    return bound.function(None, op, *[value.name for value in op.operands])


@pytest.mark.parametrize(
    ("name", "function", "expected"),
    [
        ("arith.subi", lambda run, rhs, lhs: (lhs, rhs), ("%i", "%j")),
        ("arith.subi", lambda run, op: op, OPS["arith.subi"]),
        ("vector.transfer_read", lambda run, indices: indices, ["%i", "%j"]),
        ("vector.transfer_read", lambda run, padding, mask: (padding, mask), ("%x", None)),
        ("vector.transfer_read", lambda run, operands: operands, ["%t", "%i", "%j", "%x"]),
        ("vector.reduction", lambda run, acc: acc, "%x"),
        ("vector.outerproduct", lambda run, acc: acc, None),
        ("tensor.extract_slice", lambda run, offsets, sizes: offsets + sizes, ("%i", 0, 2, "%j")),
        ("tensor.collapse_shape", lambda run, reassociation: reassociation, ((0, 1),)),
        ("vector.transfer_read", lambda run, permutation_map: type(permutation_map), AffineMap),
        ("arith.cmpi", lambda run, predicate: predicate, "ult"),
        ("vector.reduction", lambda run, kind: kind, "maxnumf"),
        ("vector.outerproduct", lambda run, kind: kind, "add"),
        ("arith.addi", lambda run, overflow_flags: overflow_flags, {"nsw", "nuw"}),
        ("arith.subi", lambda run, overflow_flags: overflow_flags, set()),
        ("arith.divsi", lambda run, is_exact: is_exact, True),
        (
            "scf.index_switch",
            lambda run, cases, case_regions: (cases, len(case_regions)),
            ((3, 5), 2),
        ),
    ],
)
def test_a_parameter_gets_the_part_with_its_name(name, function, expected):
    assert given(name, function) == expected


def test_an_alias_is_another_name_for_a_parameter():
    assert given("arith.index_cast", lambda run, operand: operand, {"operand": "in input"}) == "%i"


def test_a_default_stands_in_for_what_only_another_op_of_the_family_has():
    assert (
        given("index.divs", lambda run, is_exact=False: is_exact, family=["arith.divsi"]) is False
    )


@pytest.mark.parametrize(
    ("function", "aliases", "message"),
    [
        (lambda run, left: None, {}, "declares nothing for the parameter 'left'"),
        (lambda run, exact=False: None, {}, "declares nothing for the parameter 'exact'"),
        (lambda run, is_exact: None, {}, "declares nothing for the parameter 'is_exact'"),
        (lambda run, *operands: None, {}, "plain parameter"),
        (lambda run, x: None, {"x": "lhs rhs"}, "more than one of"),
        (lambda run, lhs: None, {"x": "rhs"}, "has no parameter 'x'"),
    ],
)
def test_a_parameter_that_names_no_one_part_is_an_error(function, aliases, message):
    with pytest.raises(TypeError, match=message):
        given("index.divs", function, aliases, ["arith.divsi"])


def test_only_attributes_that_are_parameters_count_as_read():
    bound = bind("tensor.pad", lambda run, source, low, region: None, {}, ["tensor.pad"])
    assert bound.attributes == {"static_low"}


_SCOPES = "access_groups alias_scopes noalias_scopes tbaa"
_MARKS = "arg_attrs res_attrs"
# These make a function `unsupported`.
REFUSED = {
    "llvm.alloca": "inalloca",
    "llvm.atomicrmw": f"{_SCOPES} volatile_",
    "llvm.call": f"{_SCOPES} {_MARKS} always_inline convergent inline_hint memory_effects no_inline"
    " no_unwind op_bundle_tags var_callee_type will_return",
    "llvm.cmpxchg": f"{_SCOPES} volatile_ weak",
    "llvm.intr.masked.compressstore": _MARKS,
    "llvm.intr.masked.expandload": _MARKS,
    "llvm.intr.memcpy": f"{_SCOPES} {_MARKS}",
    "llvm.inttoptr": "dereferenceable",
    "llvm.load": f"{_SCOPES} dereferenceable invariant invariantGroup syncscope volatile_",
    "llvm.store": f"{_SCOPES} invariantGroup syncscope volatile_",
}
# These become other ops, which answer for them. test_llvm_rulings.py has those that cannot.
LIFTED = {"llvm.br", "llvm.cond_br", "llvm.switch", "llvm.func"}
LIFTED |= {"llvm.mlir.global", "llvm.mlir.addressof"}


def test_every_built_in_op_is_bound_and_answers_for_its_attributes():
    for name, meaning in registry.all_meanings().items():
        if registry.is_built_in(name):
            assert meaning.has_schema, name
            refused = {a for a in known_schema(name).inherent if not meaning.covers(a)}
            assert refused == {*REFUSED.get(name, "").split()} or name in LIFTED, name
