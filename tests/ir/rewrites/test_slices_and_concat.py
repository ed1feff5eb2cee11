import pytest

from mlir_prove.ir.rewrites import apply
from mlir_prove.ir.syntax import parse
from tests.ir.rewrites.examples import assert_becomes, assert_stays

FOLD = "fold-insert-slice"
HEADER = """!t = tensor<?xf32>
func.func @f(%a: !t, %b: !t, %d: !t, %i: index, %n: index) -> !t {"""
RETURN = "return %r : !t"


def insert(name, part, whole, window="[%i] [%n] [1]"):
    return f"{name} = tensor.insert_slice {part} into {whole}{window} : !t into !t\n"


def extract(name, whole, window="[%i] [%n] [1]"):
    return f"{name} = tensor.extract_slice {whole}{window} : !t to !t\n"


def size_of(tensor):
    return f"%c0 = arith.constant 0 : index %s = tensor.dim {tensor}, %c0 : !t\n"


def test_an_insert_over_the_whole_tensor_is_its_source():
    body = insert("%r", "%a", "%d", "[%c0] [%s] [1]") + RETURN
    assert_becomes(FOLD, HEADER, size_of("%d") + body, "return %a : !t")
    assert_stays(FOLD, HEADER, size_of("%a") + body)


def test_putting_a_slice_back_changes_nothing():
    put_back = insert("%r", "%s", "%d") + RETURN
    assert_becomes(FOLD, HEADER, extract("%s", "%d") + put_back, "return %d : !t")
    assert_stays(FOLD, HEADER, extract("%s", "%d", "[%i] [%n] [2]") + put_back)
    assert_stays(FOLD, HEADER, extract("%s", "%a") + put_back)


def test_a_slice_of_what_was_inserted_is_the_source():
    first = insert("%s", "%a", "%d")
    assert_becomes(FOLD, HEADER, first + extract("%r", "%s") + RETURN, "return %a : !t")
    assert_stays(FOLD, HEADER, first + extract("%r", "%s", "[0] [%n] [1]") + RETURN)


def test_an_overwritten_insert_goes():
    first = insert("%s", "%a", "%d")
    second = insert("%r", "%b", "%s") + RETURN
    assert_becomes(FOLD, HEADER, first + second, insert("%r", "%b", "%d") + RETURN)
    assert_stays(FOLD, HEADER, first + insert("%r", "%b", "%s", "[%n] [%n] [1]") + RETURN)


def test_a_dynamic_concat_becomes_inserts_at_running_offsets():
    assert_becomes(
        "decompose-concat",
        HEADER,
        f"%r = tensor.concat dim(0) %a, %b : (!t, !t) -> !t {RETURN}",
        """%c0 = arith.constant 0 : index
        %p = tensor.dim %a, %c0 : !t
        %q = tensor.dim %b, %c0 : !t
        %sum = affine.apply affine_map<()[p, q] -> (p + q)>()[%p, %q]
        %e = tensor.empty(%sum) : !t
        """
        + insert("%s", "%a", "%e", "[0] [%p] [1]")
        + insert("%r", "%b", "%s", "[%p] [%q] [1]")
        + RETURN,
    )


def test_an_input_without_elements_gets_no_insert():
    assert_becomes(
        "decompose-concat",
        "!t = tensor<2x3xf32> func.func @f(%a: !t, %z: tensor<2x0xf32>) -> !t {",
        f"%r = tensor.concat dim(1) %a, %z : (!t, tensor<2x0xf32>) -> !t {RETURN}",
        "%e = tensor.empty() : !t " + insert("%r", "%a", "%e", "[0, 0] [2, 3] [1, 1]") + RETURN,
    )


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("fold", "unknown rewrite 'fold'; choose from eliminate-empty-tensors, fold-insert-slice"),
        ("expand-strided-metadata=fast", "unknown option 'fast' .* choose from construct"),
        ("decompose-concat=", "it has none"),
    ],
)
def test_a_bad_spec_names_the_choices(spec, message):
    with pytest.raises(ValueError, match=message):
        apply(parse("module {}", "empty.mlir"), spec)
