from mlir_prove.ir.attributes import ArrayAttr
from mlir_prove.ir.syntax.clauses import Integer, Integers, Spelling
from mlir_prove.ir.syntax.dialect import Dialect

DIALECT = Dialect()

WINDOW = "offsets* sizes* strides*"
WINDOW_TEMPLATE = "[#offsets] [#sizes] [#strides]"


def declare_shape_ops(dialect: Dialect) -> None:
    """The ops that tensors and memrefs spell alike."""
    groups = Spelling(ArrayAttr, "groups of dimensions such as [[0, 1], [2]]")
    dialect.declare("cast", "in -> out", "%in attrs : type(in) to type(out)")
    dialect.declare("dim", "source axis -> result", "attrs %source, %axis : type(source)")
    dialect.declare("rank", "source -> result", "%source attrs : type(source)")
    dialect.declare("reshape", "source shape -> result", "%source(%shape) attrs : signature")
    dialect.declare(
        "collapse_shape",
        "in -> out",
        "%in $reassociation attrs : type(in) into type(out)",
        reassociation=groups,
    )
    dialect.declare(
        "expand_shape",
        "in output_shape* -> out",
        "%in $reassociation(? output_shape [#output_shape]?) attrs : type(in) into type(out)",
        reassociation=groups,
    )


def declare_packing_ops(dialect: Dialect) -> None:
    """They were tensor ops up to release 20, and are linalg ops since."""
    tiling = (
        "(? outer_dims_perm = $outer_dims_perm?) inner_dims_pos = $inner_dims_pos"
        " inner_tiles = [#inner_tiles] into %dest attrs : type(source) -> type(dest)"
    )
    spellings = {"outer_dims_perm": Integers(), "inner_dims_pos": Integers()}
    dialect.declare(
        "pack",
        "source dest padding? inner_tiles* -> result=dest",
        f"%source(? padding_value(%padding : type(padding))?){tiling}",
        **spellings,
    )
    dialect.declare(
        "unpack", "source dest inner_tiles* -> result=dest", f"%source{tiling}", **spellings
    )


declare_shape_ops(DIALECT)
declare_packing_ops(DIALECT)

_INSERTION = f"%source into %dest{WINDOW_TEMPLATE} attrs : type(source) into type(dest)"

DIALECT.declare("bitcast", "in -> out", "%in attrs : type(in) to type(out)")
DIALECT.declare("concat", "inputs* -> result", "dim($dim) %inputs attrs : signature", dim=Integer())
DIALECT.declare("empty", "sizes* -> result", "(%sizes) attrs : type(result)")
DIALECT.declare(
    "extract", "source indices* -> result=element(source)", "%source[%indices] attrs : type(source)"
)
DIALECT.declare(
    "insert",
    "scalar=element(dest) dest indices* -> result=dest",
    "%scalar into %dest[%indices] attrs : type(dest)",
)
DIALECT.declare(
    "extract_slice",
    f"source {WINDOW} -> result",
    f"%source{WINDOW_TEMPLATE} attrs : type(source) to type(result)",
)
DIALECT.declare("insert_slice", f"source dest {WINDOW} -> result=dest", _INSERTION)
DIALECT.declare("parallel_insert_slice", f"source dest {WINDOW}", _INSERTION)
DIALECT.declare(
    "from_elements", "elements*=element(result) -> result", "%elements attrs : type(result)"
)
DIALECT.declare(
    "splat", "scalar=element(result) sizes* -> result", "%scalar(?[%sizes]?) attrs : type(result)"
)
DIALECT.declare("generate", "sizes* -> result", "%sizes region attrs : type(result)")
DIALECT.declare(
    "pad",
    "source low* high* -> result",
    "%source flag(nofold) low[#low] high[#high] region attrs : type(source) to type(result)",
)
DIALECT.declare("yield", "value", "%value attrs : type(value)")
DIALECT.declare(
    "gather",
    "source indices -> result",
    "%source[%indices] gather_dims($gather_dims) flag(unique) attrs : signature",
    gather_dims=Integers(),
)
DIALECT.declare(
    "scatter",
    "source dest indices -> result",
    "%source into %dest[%indices] scatter_dims($scatter_dims) flag(unique) attrs : signature",
    scatter_dims=Integers(),
)
