"""Results that keep their destination, and near misses that lose it."""

import pytest

from mlir_prove.checker import check
from mlir_prove.checker.results import Verdict

T = "tensor<8xi32>"
HALF = "tensor<4xi32>"
M = "memref<8xi32>"


def function(body, arguments=f"%a: {T}, %d: {T}", results=T):
    return f"""func.func @f({arguments}, %x: i32, %c: i1, %n: index) -> ({results}) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %e = tensor.empty() : {T}
      {body}
    }}"""


def fill(result, into, type=T):
    return f"{result} = linalg.fill ins(%x : i32) outs({into} : {type}) -> {type}\n"


def filled(into, type=T):
    return fill("%r", into, type) + f"return %r : {type}"


def materialize(result, source, into):
    op = "bufferization.materialize_in_destination"
    return f"{result} = {op} {source} in {into} : ({T}, {T}) -> {T}\n"


def half_at(offset):
    window = f"%s = tensor.extract_slice %d[{offset}] [4] [1] : {T} to {HALF}\n"
    return function(window + filled("%s", HALF), results=HALF)


def verdict(before, after, checks=("destinations",)):
    (result,) = check(before, after, check=checks, timeout=120)
    return result


def assert_kept(before, after):
    assert verdict(before, after).verdict is Verdict.PROVED
    assert verdict(before, after, ()).notes == ()


def assert_lost(before, after, *words):
    result = verdict(before, after)
    assert result.verdict is Verdict.REFUTED
    assert result.counterexample.kind == "destination"
    assert all(word in result.reason for word in words), result.reason
    assert verdict(before, after, ()).verdict is Verdict.PROVED


def test_a_lost_destination_is_a_note_that_names_the_argument_and_both_ops():
    before, after = function(filled("%d")), function(filled("%e"))
    note = (
        "result 0 leaves its destination %d, where 'linalg.fill' (line 5) put it: "
        "it is now in the buffer of 'tensor.empty' (line 4)"
    )
    assert verdict(before, after, ()).notes == (note,)
    assert_lost(before, after, note)


def test_gaining_a_destination_is_fine():
    assert_kept(function(filled("%e")), function(filled("%d")))


def test_another_argument_is_not_the_destination():
    assert_lost(function(filled("%d")), function(filled("%a")), "now in %a")


def test_another_region_of_the_same_argument_is_not_the_destination():
    assert_lost(half_at(0), half_at(4), "other elements of %d")


def test_a_region_may_be_spelt_in_another_way():
    nested = f"""%t = tensor.extract_slice %d[1] [6] [1] : {T} to tensor<6xi32>
      %s = tensor.extract_slice %t[1] [4] [1] : tensor<6xi32> to {HALF}
    """
    assert_kept(half_at(2), function(nested + filled("%s", HALF), results=HALF))


def test_regions_that_differ_for_one_offset_only():
    def window(offset):
        body = f"""{offset}
          %s = tensor.extract_slice %d[%o] [4] [1] : tensor<?xi32> to {HALF}
        """
        return function(body + filled("%s", HALF), "%d: tensor<?xi32>", HALF)

    clamped = "%o = affine.min affine_map<()[n] -> (n, 700)>()[%n]"
    assert_lost(window("%o = arith.addi %n, %c0 : index"), window(clamped), "other elements")


def test_a_reshape_is_a_view():
    shaped = "tensor<2x4xi32>"
    expand = f"tensor.expand_shape {{}} [[0, 1]] output_shape [2, 4] : {T} into {shaped}\n"
    before = function(f"%s = {expand.format('%d')}" + filled("%s", shaped), results=shaped)

    def after(into):
        body = fill("%f", into) + f"%r = {expand.format('%f')} return %r : {shaped}"
        return function(body, results=shaped)

    assert_kept(before, after("%d"))
    assert_lost(before, after("%e"), "%d")


def test_a_later_read_forces_a_copy():
    read, end = f"%v = tensor.extract %d[%c0] : {T}\n", f"return %r, %v : {T}, i32"
    early = function(read + fill("%r", "%d") + end, results=f"{T}, i32")
    late = function(fill("%r", "%d") + read + end, results=f"{T}, i32")
    assert_lost(early, late, "a copy made for 'linalg.fill'", "'tensor.extract' (line 6) still")
    assert_kept(late, early)


def test_a_read_only_argument_forces_a_copy():
    read_only = f"%a: {T}, %d: {T} {{bufferization.writable = false}}"
    assert_kept(function(filled("%d"), read_only), function(filled("%e"), read_only))
    assert_lost(function(filled("%d")), function(filled("%d"), read_only), "%d is read-only")


def tiled(into, tile_from="%t"):
    return function(f"""%c4 = arith.constant 4 : index
      %c8 = arith.constant 8 : index
      %r = scf.for %i = %c0 to %c8 step %c4 iter_args(%t = {into}) -> {T} {{
        %s = tensor.extract_slice {tile_from}[%i] [4] [1] : {T} to {HALF}
        {fill("%f", "%s", HALF)}
        %u = tensor.insert_slice %f into %t[%i] [4] [1] : {HALF} into {T}
        scf.yield %u : {T}
      }}
      return %r : {T}""")


def test_a_loop_carries_its_destination():
    assert_kept(function(filled("%d")), tiled("%d"))
    assert_lost(tiled("%d"), tiled("%e"), "'scf.for'")


def test_each_branch_has_its_own_destination():
    def either(then, otherwise):
        return function(f"""%r = scf.if %c -> {T} {{ {fill("%p", then)} scf.yield %p : {T}
          }} else {{ {fill("%q", otherwise)} scf.yield %q : {T} }}
          return %r : {T}""")

    assert_kept(either("%d", "%e"), function(filled("%d")))
    assert_kept(either("%d", "%e"), either("%d", "%a"))
    assert_lost(either("%d", "%a"), either("%a", "%d"))
    assert_lost(either("%d", "%d"), either("%d", "%e"))


def test_a_call_hands_on_its_destination():
    def calling(offset):
        callee = half_at(offset).replace("func.func @f", "func.func private @g")
        call = f"func.call @g(%a, %d, %x, %c, %n) : ({T}, {T}, i32, i1, index) -> {HALF}"
        return callee + function(f"%r = {call}\n return %r : {HALF}", results=HALF)

    assert_kept(calling(2), half_at(2))
    assert_lost(calling(2), half_at(3), "%d")


def test_a_materialization_that_is_not_returned_must_still_arrive():
    def reading(source, body="", arguments=f"%a: {T}, %d: {T}"):
        op = "tensor.extract" if "tensor" in arguments else "memref.load"
        type = T if "tensor" in arguments else M
        return function(
            f"{body} %v = {op} {source}[%c0] : {type}\n return %v : i32", arguments, "i32"
        )

    before, buffers = reading("%m", materialize("%m", "%a", "%d")), f"%a: {M}, %d: {M}"
    copy = f"%m = linalg.copy ins(%a : {T}) outs(%d : {T}) -> {T}\n"
    assert_kept(before, reading("%m", copy))
    assert_kept(before, reading("%d", f"memref.copy %a, %d : {M} to {M}\n", buffers))
    assert_lost(before, reading("%a"), "never reaches its destination %d")
    assert_lost(before, reading("%a", "", buffers), "never reaches")
    assert_lost(before, reading("%a", fill("%other", "%d")), "never reaches")


@pytest.mark.parametrize("offset", [2, 3])
def test_a_bufferized_result_is_where_its_view_lies(offset):
    view = f"memref<4xi32, strided<[1], offset: {offset}>>"
    body = f"""%s = memref.reinterpret_cast %d to offset: [{offset}], sizes: [4], strides: [1]
        : {M} to {view}
      linalg.fill ins(%x : i32) outs(%s : {view})
      return %s : {view}"""
    after = function(body, f"%a: {M}, %d: {M}", view)
    (assert_kept if offset == 2 else assert_lost)(half_at(2), after)


def test_a_clone_stands_for_its_original_only_if_that_holds_the_result():
    clone = f"%r = bufferization.clone %d : {M} to {M}\n"

    def after(*steps):
        return function("".join(steps) + f"return %r : {M}", f"%a: {M}, %d: {M}", M)

    def write(into):
        return f"linalg.fill ins(%x : i32) outs({into} : {M})\n"

    assert_kept(function(filled("%d")), after(write("%d"), clone))
    other = f"%o = memref.alloc() : {M}\n"
    assert_lost(function(filled("%d")), after(other, write("%o"), clone.replace("%d", "%o")), "%d")


def test_what_cannot_be_predicted_is_not_proved():
    after = function(f"""%r = scf.index_switch %n -> {T}
      default {{ {fill("%p", "%d")} scf.yield %p : {T} }}
      return %r : {T}""")
    before = function("scf.index_switch %n default { scf.yield }\n" + filled("%d"))
    assert verdict(before, after, ()).verdict is Verdict.PROVED
    result = verdict(before, after)
    assert result.verdict is Verdict.UNKNOWN
    assert "cannot be predicted through 'scf.index_switch'" in result.reason


def test_a_materialization_in_a_loop_is_only_tested():
    def looping(extra):
        return function(f"""{extra}
          %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %d) -> {T} {{
            {materialize("%m", "%a", "%t")} scf.yield %m : {T}
          }}
          return %r : {T}""")

    result = verdict(looping(""), looping("%unused = arith.constant 2 : index"))
    assert result.verdict is Verdict.TESTED
    assert "inside a loop" in result.reason
