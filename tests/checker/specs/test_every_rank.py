"""The argument for every rank: it proves no wrong rule, and says what stands in its way."""

import os
import re
from random import Random

import pytest
from attrs import evolve

from mlir_prove.checker.options import Options
from mlir_prove.checker.rules.every_rank.errors import NotCovered, Positional
from mlir_prove.checker.rules.every_rank.names import require_distinct_names
from mlir_prove.checker.rules.every_rank.pattern import Pattern
from mlir_prove.checker.rules.every_rank.proof import obstacle
from mlir_prove.checker.specs.cases import check_case
from mlir_prove.checker.specs.generic import read
from mlir_prove.ir.errors import InputError, Source
from mlir_prove.ir.syntax import parse
from tests.checker.specs.spec_files import outcomes_of, result_of
from tests.environment import ROOT
from tests.soak import IS_SOAKING

OPTIONS = Options(timeout=60)
GRANTED = ["moderate-affine-products", "writable-arguments"]
ALIASES = """!t = tensor<?...xi8>
!rows = tensor<?x?...xi8>
!m = memref<?...xi8, strided<[?...], offset: ?>>
!dense = memref<?...xi8>
"""
LIBRARY = [
    spec
    for path in sorted((ROOT / "specs").rglob("*.rule"))
    for spec in read(Source(path.name, path.read_text()), OPTIONS)
    if spec.rule.is_open
]


def spec_of(text):
    (spec,) = read(Source("a.rule", text), OPTIONS)
    return spec


def rule(parameters, source, target, clauses=""):
    """Each body has `;` between its lines."""
    bodies = ["{\n" + body.replace("; ", "\n") + "\n}" for body in (source, target)]
    return f"{ALIASES}rule @r({parameters}) {bodies[0]} => {bodies[1]} {clauses}\n"


def axes_for(rank, pack="%o"):
    """A condition that no fewer axes can meet."""
    return " and ".join(f"any({pack} == {n})" for n in range(rank))


def wrong_from(rank):
    """Rules that are right at each lower rank, each for another reason."""
    enough = axes_for(rank)
    yield rule(
        "%x: i8, %y: i8, %o...: index", "return %x : i8", "return %y : i8", f"where {enough}"
    )
    yield rule(
        "%t: !t, %u: !t, %o...: index",
        "return %t : !t",
        "return %u : !t",
        f"where size(%t) == size(%u) and size(%t) <= 1 and (any(size(%t) == 0) or ({enough}))",
    )
    yield rule(
        "%o...: index",
        f"let %r = min(sum(%o), {rank - 1}); return %r : index",
        "let %r = sum(%o); return %r : index",
        "where %o >= 0 and %o <= 1",
    )
    yield rule(
        "%t: !t",
        "%r = tensor.rank %t : !t; return %r : index",
        f"%n = tensor.rank %t : !t; let %r = min(%n, {rank - 1}); return %r : index",
    )
    yield rule(
        "%o...: index",
        "return",
        f"let %ones... = 1; let %d = {rank} - sum(%ones); %q = arith.divui %d, %d : index; return",
    )
    yield rule(
        "%t: !t, %o...: index",
        f"let %k = {rank - 1}; %d = tensor.dim %t, %k : !t; return %d : index",
        "let %d = 0; return %d : index",
    )


@pytest.mark.parametrize("rank", range(2, 8))
def test_a_rule_that_is_wrong_only_from_some_rank_is_not_proved(rank):
    for text in wrong_from(rank):
        (case, *_) = spec_of(text).cases
        assert obstacle(case, OPTIONS, GRANTED), text
        if rank == 2 or IS_SOAKING:
            below, at = (
                check_case(evolve(case, rank=r), OPTIONS).verdict for r in (rank - 1, rank)
            )
            assert below in ("proved", "vacuous") and at == "refuted", text


def test_further_ranks_are_searched(tmp_path):
    result = result_of(tmp_path, list(wrong_from(6))[2])
    assert result.verdict == "refuted" and result.reason.endswith("(rank 6)")


def test_a_fault_beyond_the_search_leaves_it_bounded(tmp_path):
    (outcome,) = outcomes_of(tmp_path, list(wrong_from(12))[2])
    assert (outcome.result.verdict, outcome.result.limits) == ("bounded", ("ranks 0 to 4",))
    assert "sum(%o) couples axes" in outcome.result.reason and outcome.is_as_expected


def test_a_rule_that_needs_many_axes_to_apply_is_proved(tmp_path):
    text = rule("%o...: index", "return", "return", "where %o >= 0 and %o <= 1 and sum(%o) == 5")
    assert result_of(tmp_path, text).verdict == "proved"


def test_a_stored_bound_is_met_by_the_proof(tmp_path):
    text = "// EXPECT: bounded\n" + rule("%t: !t", "return %t : !t", "return %t : !t")
    (outcome,) = outcomes_of(tmp_path, text)
    assert (outcome.result.verdict, outcome.is_as_expected) == ("proved", True)


SLICE = "%r = tensor.extract_slice %t[%o...][%n...][1...] : !t to !t"
# Each is wrong from rank 2, and right on any one axis taken alone.
NEEDS_TWO_AXES = {
    "an empty axis excuses the others": rule(
        "%t: !t, %o...: index, %n...: index",
        f"{SLICE}; return",
        "let %e... = size(%t) + 1; %b = tensor.empty(%e...) : !t; let %i... = min(%n, 1) * %o; "
        "%x = tensor.extract %b[%i...] : !t; %z = tensor.splat %x[%i...] : !t; "
        "let %c = 0; %d = tensor.extract_slice %z[0...][%i...][1...] : !t to !t; "
        "%w = arith.constant 1 : i8; %f = linalg.fill ins(%w : i8) outs(%b : !t) -> !t; "
        "%y = tensor.extract %f[%i...] : !t; %q = arith.divui %w, %y : i8; return",
    ),
    "an insert is missed on one axis": rule(
        "%x: i8, %t: !t, %i...: index, %j...: index",
        "%u = tensor.insert %x into %t[%i...] : !t; %r = tensor.extract %u[%j...] : !t; "
        "return %r : i8",
        "return %x : i8",
        "where any(%i == %j)",
    ),
    "three reads differ on different axes": rule(
        "%t: !t, %i...: index, %j...: index, %k...: index",
        "%r = tensor.extract %t[%k...] : !t; return %r : i8",
        "%r = tensor.extract %t[%i...] : !t; return %r : i8",
        "where (%k == %i or %k == %j) and any(%i != %j and %k == %i)",
    ),
    "the lists are shifted": rule(
        "%t: !rows, %i: index, %o...: index",
        "%r = tensor.extract %t[%i, %o...] : !rows; return %r : i8",
        "%r = tensor.extract %t[%o..., %i] : !rows; return %r : i8",
        "where any(%o == %i)",
    ),
    "a condition is shifted": rule(
        "%i: index, %o...: index, %p...: index",
        "return %o... : index...",
        "let %q... = %i; return %q... : index...",
        "where [%i, %o] <= [%o, %i + 1] and any(%o == %i)",
    ),
    "the axis is an offset": rule(
        "%t: !t, %n...: index",
        "%r = tensor.extract_slice %t[0...][%n...][1...] : !t to !t; return %r : !t",
        "%r = tensor.extract_slice %t[$...][%n...][1...] : !t to !t; return %r : !t",
    ),
    "a dense layout is not a unit stride": rule(
        "%m: !dense",
        "%b, %o, %n..., %s... = memref.extract_strided_metadata %m "
        ": !dense -> memref<i8>, index, index..., index...; return %s... : index...",
        "let %s... = 1; return %s... : index...",
    ),
    "two indices of a reinterpreted view meet": rule(
        "%m: !m, %x: i8, %n...: index, %i...: index, %j...: index",
        "let %s... = 1; "
        "%v = memref.reinterpret_cast %m to offset: [0], sizes: [%n...], strides: [%s...] "
        ": !m to memref<?...xi8, strided<[?...]>>; "
        "memref.store %x, %v[%i...] : memref<?...xi8, strided<[?...]>>; "
        "%r = memref.load %v[%j...] : memref<?...xi8, strided<[?...]>>; return %r : i8",
        "let %s... = 1; "
        "%v = memref.reinterpret_cast %m to offset: [0], sizes: [%n...], strides: [%s...] "
        ": !m to memref<?...xi8, strided<[?...]>>; "
        "%r = memref.load %v[%j...] : memref<?...xi8, strided<[?...]>>; "
        "memref.store %x, %v[%i...] : memref<?...xi8, strided<[?...]>>; return %r : i8",
        "where any(%i != %j)",
    ),
    "a sum overflows": rule(
        "%o...: index",
        "let %r = 0; return %r : index",
        "let %s = sum(%o); %r = arith.subi %s, %s : index; return %r : index",
        "where %o > 0",
    ),
}


@pytest.mark.parametrize("text", NEEDS_TWO_AXES.values(), ids=NEEDS_TWO_AXES)
def test_one_axis_is_not_enough(text):
    case = spec_of(text).cases[1]
    verdicts = [check_case(evolve(case, rank=rank), OPTIONS).verdict for rank in (1, 2)]
    assert verdicts == ["proved", "refuted"] or verdicts == ["vacuous", "refuted"]
    assert obstacle(case, OPTIONS, GRANTED)


@pytest.mark.parametrize(
    ("number", "is_computed"),
    [
        ("(%a + 2 * %x)[0]", True),
        ("sum([%x, %a])", True),
        ("[2 * %x, 0][1]", False),
        ("[0, %a + 2 * %x][0]", False),
        ("[0, sum(%a * 0 + %x)][0]", False),
        ("sum(size(%point) + 2 * %x)", False),
    ],
)
def test_only_what_a_let_computes_is_taken_to_be_moderate(number, is_computed):
    parameters = "%x: index, %a...: index, %point: tensor<i8>"
    target = f"let %r = min(%x, {2**57}); return %r : index"
    text = rule(parameters, f"let %n = {number}; return %x : index", target, "where %x == %x")
    case = spec_of(text).cases[1]
    assert check_case(case, OPTIONS).verdict == ("proved" if is_computed else "refuted")
    assert (obstacle(case, OPTIONS, GRANTED) is None) == is_computed


def test_the_entries_that_an_item_drops_may_be_huge():
    source = "let %first = (2 * %a)[0]; return %a... : index..."
    target = f"let %r... = min(%a, {2**57}); return %r... : index..."
    text = rule("%a...: index", source, target, "where %a == %a for rank from 1")
    assert "result 1 is the same" in obstacle(spec_of(text).cases[0], OPTIONS, GRANTED)


def applied(dimensions, symbols):
    return f"%r = affine.apply affine_map<({dimensions})[{symbols}] -> (0)>"


@pytest.mark.parametrize(
    ("line", "rank", "reason"),
    [
        ("%o_9 = arith.constant 0 : index", 10, "%o_9 is also a name that %o... makes"),
        ("let %p... = 0; let %p_12 = 0", 13, "%p_12 is also a name that %p... makes"),
        (applied("d$...", "d9") + "(%o...)[%x]", 10, "d9 is also a name that d$... makes"),
        (applied("d$...", "d1$...") + "(%o...)[%o...]", 11, "d$... and d1$... may make one name"),
    ],
)
def test_a_name_that_a_higher_rank_makes_again_is_an_obstacle(line, rank, reason):
    case = spec_of(rule("%x: index, %o...: index", "return", f"{line}; return")).cases[0]
    assert evolve(case, rank=rank - 1).rewrite()
    with pytest.raises(InputError):
        evolve(case, rank=rank).rewrite()
    text = f"{line} %o..."
    with pytest.raises(NotCovered, match=re.escape(reason)):
        require_distinct_names(text, 3)
    assert obstacle(case, OPTIONS, GRANTED)


def test_an_op_may_not_take_one_member_of_the_open_axis():
    def function(rank):
        arguments = ", ".join(f"%o{n}: index" for n in range(rank))
        return parse(f"func.func @f({arguments}) -> index {{ return %o1 : index }}").children[0]

    pattern = Pattern([function(rank) for rank in (2, 3, 4)])
    with pytest.raises(Positional, match="picks out one axis"):
        pattern.require_uniform_operands(pattern.function.body.operations[-1])


def test_a_name_that_only_looks_like_a_member_is_no_obstacle():
    text = rule("%o...: index", "return", "let %p_9 = 0; let %o_9x = 0; // %o_9; return")
    assert obstacle(spec_of(text).cases[0], OPTIONS, []) is None


def generic(body, output="(d$...)"):
    maps = f"[affine_map<(d$...) -> (d$...)>, affine_map<(d$...) -> {output}>]"
    return (
        f'%r = linalg.generic {{indexing_maps = {maps}, iterator_types = ["parallel"...]}} '
        f"ins(%t : !t) outs(%u : !t) {{; ^bb0(%a: i8, %b: i8):; {body}; "
        "linalg.yield %y : i8; } -> !t; return %r : !t"
    )


UNIT = "memref<?...xi8, strided<[?...]>>"
REINTERPRETED = (
    "let %s... = 1; %v = memref.reinterpret_cast %m to offset: [0], sizes: [%n...], "
    f"strides: [%s...] : !m to {UNIT}"
)
PAIRS = {
    "elements": (
        "%t: !t, %u: !t",
        generic("%y = arith.subi %a, %b : i8"),
        "%n = arith.xori %t, %t : !t; %m = arith.subi %n, %u : !t; %r = arith.addi %m, %t : !t; "
        "return %r : !t",
        ("arith.addi %m", "arith.subi %m"),
    ),
    "poison": (
        "%t: !t, %u: !t",
        "%r = arith.addi %t, %u : !t; return %r : !t",
        "%r = arith.addi %u, %t : !t; return %r : !t",
        ("%u, %t :", "%u, %t overflow<nsw> :"),
    ),
    "division": (
        "%t: !t, %u: !t",
        "%r = arith.divui %t, %u : !t; return %t : !t",
        "%r = arith.remui %u, %u : !t; return %t : !t",
        ("remui %u, %u", "remui %u, %t"),
    ),
    "a broadcast": (
        "%t: !t, %u: !rows, %i: index, %o...: index",
        "%b = linalg.broadcast ins(%t : !t) outs(%u : !rows) dimensions = [0]; "
        "%r = tensor.extract %b[%i, %o...] : !rows; return %r : i8",
        "%r = tensor.extract %t[%o...] : !t; return %r : i8",
        ("%t[%o...] : !t", "%u[%i, %o...] : !rows"),
    ),
    "a store elsewhere": (
        "%m: !m, %other: !m, %x: i8, %i...: index, %j...: index",
        "%k = memref.load %other[%j...] : !m; memref.store %x, %m[%i...] : !m; "
        "%r = memref.load %m[%j...] : !m; return %r : i8",
        "%r = memref.load %m[%j...] : !m; memref.store %x, %m[%i...] : !m; return %r : i8",
        ("any(%i != %j)", "any(%i <= %j)"),
        "where any(%i != %j)",
    ),
    "a filled buffer": (
        "%m: !m, %other: !m, %x: i8, %i...: index",
        "%k = memref.load %other[%i...] : !m; linalg.fill ins(%x : i8) outs(%m : !m); "
        "%r = memref.load %m[%i...] : !m; return %r : i8",
        "linalg.fill ins(%x : i8) outs(%m : !m); return %x : i8",
        ("%r = memref.load %m", "%r = memref.load %other"),
    ),
    "a store at an equal index": (
        "%m: !m, %x: i8, %i...: index, %j...: index",
        "memref.store %x, %m[%i...] : !m; %r = memref.load %m[%j...] : !m; return %r : i8",
        "memref.store %x, %m[%j...] : !m; return %x : i8",
        ("%i >= %j", "%i >= 0"),
        "where %i <= %j and %i >= %j",
    ),
    "a view beyond its allocation": (
        "%m: !m, %n...: index, %i...: index",
        f"{REINTERPRETED}; %r = memref.load %v[%i...] : {UNIT}; return",
        f"{REINTERPRETED}; %q = memref.load %v[%i...] : {UNIT}; return",
        (f"%r = memref.load %v[%i...] : {UNIT}", "%r = arith.constant 0 : i8"),
        "where %i >= 0 and %i < %n",
    ),
    "an allocation": (
        "%t: !t, %k...: index",
        "%r = tensor.extract %t[%k...] : !t; return",
        "let %n... = size(%t); %b = memref.alloc(%n...) : !dense; return",
        ("size(%t)\n", "%k + 99999999999\n"),
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_the_argument_alone_tells_right_from_wrong(name):
    parameters, source, target, mistake, *clauses = PAIRS[name]
    right = rule(parameters, source, target, *clauses)
    assert obstacle(spec_of(right).cases[0], OPTIONS, []) is None
    assert obstacle(spec_of(right.replace(*mistake)).cases[0], OPTIONS, GRANTED)


@pytest.mark.parametrize(
    ("parameters", "body", "clauses", "reason"),
    [
        ("%t: !t", "%r = tensor.rank %t : !t", "", "op 'tensor.rank' on line 6 couples axes"),
        ("%n...: index", "let %p = product(%n)", "where %n == 1", "product(%n) couples axes"),
        ("%t: tensor<?...x?...xi8>", "", "", "%t does not repeat just one axis"),
        ("%t: !t, %c: i1", "scf.if %c {}", "", "op 'scf.if' on line 6 is not known to treat"),
        ("%t: tensor<?...xf16>", "%r = arith.maxnumf %t, %t : tensor<?...xf16>", "", "may choose"),
        ("%t: !t, %u: !t, %c: i1", "%r = arith.select %c, %t, %u : !t", "", "whole tensors"),
        (
            "%m: !m, %v: i8",
            '"linalg.fill"(%v, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({; '
            "^bb0(%a: i8, %b: i8):; %d = arith.addi %a, %a : i8; linalg.yield %d : i8; "
            "}) : (i8, !m) -> ()",
            "",
            "op 'linalg.fill' on line 6 is not known",
        ),
        ("%t: !t", "", "for rank 1 to 2", "try 'for rank from 1'"),
        ("%t: !t", "", "// OPTIONS: --check leaks", "--check leaks is not followed"),
    ],
)
def test_a_bounded_rule_says_why(parameters, body, clauses, reason, tmp_path):
    result = result_of(tmp_path, rule(parameters, f"{body}; return", f"{body}; return", clauses))
    assert result.verdict == "bounded" and reason in result.reason


def test_the_argument_alone_proves_no_near_miss_of_the_library():
    wrong = [spec for spec in LIBRARY if spec.directives.expected == "refuted"]
    assert len(wrong) >= 50
    tried, brief = wrong[:: 1 if IS_SOAKING else 6], Options(timeout=5 if IS_SOAKING else 0.5)
    assert [spec.name for spec in tried if not obstacle(spec.cases[0], brief, GRANTED)] == []


def mutated(spec, random):
    text = spec.rule.file.text[spec.rule.start : spec.rule.end]
    header, body = text.split("{", 1)
    packs = re.findall(r"(%\w+)\.\.\.", header) or ["0"]
    for _ in range(random.choice([1, 1, 2, 3])):
        a, b = random.choice(packs), random.choice([*packs, "0", "1"])
        condition = random.choice(["{}", "any({})"]).format(
            f"{a} {random.choice(['==', '<='])} {b}"
        )
        pattern, replacement = random.choice(
            [
                (r"(?<![\w%])(%\w+|[01])\.\.\.(?=[\],)])", f"{b}..."),
                (r"%\w+(?![\w.]| =)", random.choice(re.findall(r"%\w+", text))),
                (r" [-+*] ", f" {random.choice('+-*')} "),
                (r"where .*", ""),
                (r"\Z", f"\nwhere {condition}"),
                (r"(?s)\A(.*?\n\}) => \{(.*?\n\})", r"\2 => {\1"),
            ]
        )
        if places := list(re.finditer(pattern, body)):
            found = random.choice(places)
            body = body[: found.start()] + found.expand(replacement) + body[found.end() :]
    return "\n".join([*[alias.text for alias in spec.rule.aliases], f"{header}{{{body}"])


def test_what_it_proves_of_mutants_holds_at_each_rank_that_is_tried():
    random, options = Random(int(os.environ.get("MLIR_PROVE_SEED", "0"))), Options(timeout=2)
    counts = {True: 0, False: 0}
    for _ in range(400 if IS_SOAKING else 8):
        text = mutated(random.choice(LIBRARY), random)
        try:
            case = spec_of(text).cases[0]
            first = check_case(evolve(case, rank=1), options)
            if first.verdict in ("invalid", "unsupported"):
                continue
            is_proved = obstacle(case, options, GRANTED) is None
            results = [first, check_case(evolve(case, rank=2), options)] if is_proved else []
        except InputError:
            continue
        counts[is_proved] += 1
        assert not any(result.verdict.is_failure for result in results), text
    print(f"proved {counts[True]}, not proved {counts[False]}")
    assert all(counts.values())


def test_a_number_in_a_let_must_fit_an_index():
    assert spec_of(rule("%o...: index", "return", f"let %n = {2**63 - 1}; return"))
    with pytest.raises(InputError, match="does not fit in 63 bits"):
        spec_of(rule("%o...: index", "return", f"let %n = {2**63}; return"))
