import pytest

from tests.ir.rewrites.examples import assert_becomes, assert_stays

EXPAND, FOLD = "expand-strided-metadata", "fold-metadata-round-trip"
LINE = "memref<?xf32, strided<[?], offset: ?>>"


def header(source, result):
    return f"!in = {source} !out = {result} func.func @f(%m: !in, %i: index, %n: index) -> !out {{"


def extraction(rank):
    types = ", ".join(["index"] * (1 + 2 * rank))
    return f"%e:{2 + 2 * rank} = memref.extract_strided_metadata %m : !in -> memref<f32>, {types}\n"


def rebuilt(offset, sizes, strides, construct=False):
    fields = f"offset: [{offset}], sizes: [{sizes}], strides: [{strides}] : memref<f32>"
    if construct:
        return (
            f"%r = memref.construct_strided_metadata base: %e#0, {fields} -> !out return %r : !out"
        )
    return f"%r = memref.reinterpret_cast %e#0 to {fields} to !out return %r : !out"


@pytest.mark.parametrize("construct", [False, True])
def test_a_subview_adds_to_the_offset_and_scales_the_strides(construct):
    assert_becomes(
        EXPAND + "=construct" * construct,
        header(LINE, LINE),
        "%r = memref.subview %m[%i] [%n] [2] : !in to !out return %r : !out",
        extraction(1)
        + """%o = affine.apply affine_map<()[o, i, s] -> (o + i * s)>()[%e#1, %i, %e#3]
        %s = affine.apply affine_map<()[s] -> (s * 2)>()[%e#3]
        """
        + rebuilt("%o", "%n", "%s", construct),
    )


def test_the_shape_decides_which_unit_axis_goes():
    assert_becomes(
        EXPAND,
        header("memref<?x?x?xf32, strided<[?, ?, ?]>>", "memref<1x4xf32, strided<[?, ?]>>"),
        "%r = memref.subview %m[0, 0, 0] [1, 4, 1] [1, 1, 1] : !in to !out return %r : !out",
        extraction(3) + rebuilt(0, "1, 4", "%e#5, %e#6"),
    )


def test_a_collapse_takes_the_innermost_stride_of_an_axis_that_is_not_a_unit():
    assert_becomes(
        EXPAND,
        header("memref<?x1xf32, strided<[?, ?], offset: ?>>", LINE),
        "%r = memref.collapse_shape %m [[0, 1]] : !in into !out return %r : !out",
        extraction(2) + rebuilt("%e#1", "%e#2", "%e#4"),
    )


def test_an_expansion_may_have_two_dynamic_sizes_in_a_group():
    assert_becomes(
        EXPAND,
        header(LINE, "memref<?x?xf32, strided<[?, ?], offset: ?>>"),
        "%r = memref.expand_shape %m [[0, 1]] output_shape [%i, %n] : !in into !out"
        " return %r : !out",
        extraction(1)
        + "%s = affine.apply affine_map<()[s, n] -> (s * n)>()[%e#3, %n]\n"
        + rebuilt("%e#1", "%i, %n", "%s, %e#3"),
    )


def test_the_type_overrides_a_static_output_shape():
    assert_becomes(
        EXPAND,
        header("memref<6xf32, strided<[?]>>", "memref<2x3xf32, strided<[?, ?]>>"),
        "%r = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : !in into !out return %r : !out",
        extraction(1)
        + "%s = affine.apply affine_map<()[s] -> (s * 3)>()[%e#3]\n"
        + rebuilt(0, "2, 3", "%s, %e#3"),
    )


def test_the_counter_of_an_affine_loop_never_becomes_a_symbol():
    loop = "affine.for %k = 0 to %n {{ {} memref.dealloc %r : !out }} return %m : !out"
    assert_becomes(
        EXPAND,
        header(LINE, LINE),
        loop.format("%r = memref.subview %m[%k] [%n] [1] : !in to !out"),
        loop.format(
            extraction(1)
            + "%p = arith.muli %k, %e#3 : index %o = arith.addi %e#1, %p : index\n"
            + rebuilt("%o", "%n", "%e#3").removesuffix("return %r : !out")
        ),
    )


def test_a_chain_of_views_is_rebuilt_once():
    assert_becomes(
        EXPAND,
        header("memref<8x8xf32>", "memref<2x2xf32, strided<[1, 16], offset: 11>>"),
        """%a = memref.subview %m[1, 3] [2, 2] [2, 1]
            : !in to memref<2x2xf32, strided<[16, 1], offset: 11>>
        %r = memref.transpose %a (i, j) -> (j, i)
            : memref<2x2xf32, strided<[16, 1], offset: 11>> to !out
        return %r : !out""",
        extraction(2) + rebuilt(11, "2, 2", "1, 16"),
    )


@pytest.mark.parametrize("construct", [False, True])
def test_a_memref_rebuilt_from_its_own_metadata_is_itself(construct):
    before = extraction(1) + rebuilt("%e#1", "%e#2", "%e#3", construct)
    assert_becomes(FOLD, header(LINE, LINE), before, "return %m : !out")


@pytest.mark.parametrize(
    "fields", [(0, "%e#2", "%e#3"), ("%e#1", "%e#3", "%e#2"), ("%e#1", "%n", "%e#3")]
)
def test_other_fields_make_another_memref(fields):
    assert_stays(FOLD, header(LINE, LINE), extraction(1) + rebuilt(*fields))


def test_static_fields_count_and_a_cast_keeps_the_type():
    assert_becomes(
        FOLD,
        header("memref<?xf32>", LINE),
        extraction(1) + rebuilt(0, "%e#2", 1),
        "%r = memref.cast %m : !in to !out return %r : !out",
    )


def test_the_metadata_of_a_rebuilt_memref_is_what_it_was_given():
    assert_becomes(
        FOLD,
        "func.func @f(%b: memref<f32>, %i: index, %n: index) -> (memref<f32>, index, index) {",
        f"""%m = memref.reinterpret_cast %b to offset: [%i], sizes: [%n], strides: [%i]
            : memref<f32> to {LINE}
        %e:4 = memref.extract_strided_metadata %m : {LINE} -> memref<f32>, index, index, index
        return %e#0, %e#1, %e#2 : memref<f32>, index, index""",
        "return %b, %i, %n : memref<f32>, index, index",
    )
