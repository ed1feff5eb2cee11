import pytest

from tests.ir.rewrites.examples import assert_becomes, assert_stays

SPEC = "remove-outs-dependency"


def header(source, output):
    return f"""!in = tensor<{source}xf32>
        !out = tensor<{output}xf32>
        func.func @f(%a: !in, %d: !out) -> !out {{"""


def generic(init, maps=("(i) -> (i)", "(i) -> (i)"), loops='"parallel"', yielded="%x"):
    return f"""%r = linalg.generic {{
          indexing_maps = [affine_map<{maps[0]}>, affine_map<{maps[1]}>], iterator_types = [{loops}]
        }} ins(%a : !in) outs({init} : !out) {{
          ^bb0(%x: f32, %y: f32): linalg.yield {yielded} : f32
        }} -> !out
        return %r : !out"""


def test_an_overwritten_output_becomes_empty_with_the_same_extents():
    empty = """%c0 = arith.constant 0 : index
        %n = tensor.dim %d, %c0 : !out
        %e = tensor.empty(%n) : !out
    """
    assert_becomes(SPEC, header("?", "?"), generic("%d"), empty + generic("%e"))


def test_the_option_keeps_block_arguments_only():
    spec = f"{SPEC}=keep-block-arguments"
    assert_stays(spec, header("4", "4"), generic("%d"))
    computed = "%s = arith.negf %d : !out " + generic("%s")
    assert_becomes(spec, header("4", "4"), computed, "%e = tensor.empty() : !out " + generic("%e"))


def test_an_output_that_the_payload_reads_stays():
    assert_stays(SPEC, header("4", "4"), generic("%d", yielded="%y"))


@pytest.mark.parametrize(("index", "shape"), [("i, i", "4x4"), ("i + 1", "5"), ("i, 0", "4x2")])
def test_an_output_that_is_written_in_part_stays(index, shape):
    assert_stays(SPEC, header("4", shape), generic("%d", ("(i) -> (i)", f"(i) -> ({index})")))


def test_a_reduction_must_be_known_to_run():
    rows = ("(i, j) -> (i, j)", "(i, j) -> (i)"), '"parallel", "reduction"'
    assert_stays(SPEC, header("4x?", "4"), generic("%d", *rows))
    assert_stays(SPEC, header("4x0", "4"), generic("%d", *rows))
    after = "%e = tensor.empty() : !out " + generic("%e", *rows)
    assert_becomes(SPEC, header("4x3", "4"), generic("%d", *rows), after)
