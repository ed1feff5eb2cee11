"""Checks that make undefined behaviour and poison visible in a compiled program.

They follow the documentation of the ops. MLIR adds its own for indices, slices and shapes.
"""

from attrs import evolve

from mlir_prove.ir.affine import Binary, Constant, Dim
from mlir_prove.ir.attributes import DYNAMIC
from mlir_prove.ir.llvm.layout import leaf_positions
from mlir_prove.ir.types import (
    F64,
    I1,
    I64,
    INDEX,
    ComplexType,
    FloatType,
    IntegerType,
    MemRefType,
)
from tests.judge.inputs import width
from tests.judge.notes import Note

LOOPS = ("scf.while", "scf.for", "affine.for", "scf.parallel", "scf.forall", "affine.parallel")

_SIGNED_DIVISIONS = ("divsi", "remsi", "ceildivsi", "floordivsi")
_DIVISIONS = (*_SIGNED_DIVISIONS, "divui", "remui", "ceildivui")
_INDEX_OPS = {"shl": "shli"} | {
    verb.removesuffix("i"): verb for verb in (*_DIVISIONS, "shrsi", "shrui")
}
_EFFECTS = ("store", "print", "call", "copy", "dealloc", "transfer_write", "scatter", "assert")
_MODERATE = 2**56
# Products of two numbers below this stay within what a source may compute in an affine map.
_SMALL = 2**24


def _stop_if(code, condition, note):
    code.call("stop_if", [condition, note])


def _is_beyond(code, value, limit):
    return code.compare("ugt", code.arith("addi", value, limit), 2 * limit)


def _extended(code, value, bits, is_signed=True):
    if value.type == INDEX:
        name = "index_cast" if is_signed else "index_castui"
    else:
        name = "extsi" if is_signed else "extui"
    return code.cast(f"arith.{name}", value, IntegerType(bits))


def _division(code, op, operands):
    lhs, rhs = operands
    _stop_if(code, code.compare("eq", rhs, 0), Note.DIVISION)
    if op.name[6:] in _SIGNED_DIVISIONS:
        is_least = code.compare("eq", lhs, -(2 ** (width(lhs.type) - 1)))
        _stop_if(code, code.arith("andi", is_least, code.compare("eq", rhs, -1)), Note.DIVISION)


def _access(code, op, operands):
    """Of a vector, or with a stated alignment."""
    place = next((n for n, x in enumerate(operands) if isinstance(x.type, MemRefType)), None)
    if place is None:
        return
    memref = operands[place]
    indices = operands[place + 1 :][: len(memref.type.shape)]
    if "alignment" in op.attributes:
        rest = code.arith("remui", code.address(memref, indices), op.integer("alignment"))
        _stop_if(code, code.compare("ne", rest, 0), Note.MISALIGNED)
    if not op.name.startswith("vector.") or len(indices) != 1:
        return
    is_write = op.name.endswith(("store", "write"))
    lanes = (op.operands[-1] if "maskedstore" in op.name else (op.results or op.operands)[0]).type
    size, (first,) = code.size(memref, 0), indices
    if len(lanes.shape) != 1:
        return
    if "masked" in op.name:
        mask, outside = operands[place + 2], []
        for lane in range(lanes.shape[0]):
            is_on = code.let(f"vector.extract {mask}[{lane}] : i1 from {mask.spelt}", I1)
            is_out = code.compare("uge", code.arith("addi", first, lane), size)
            outside.append(code.arith("andi", is_on, is_out))
        _stop_if(code, code.any(outside), Note.OUT_OF_BOUNDS if is_write else Note.SOFT_FAULT)
        return
    if "in_bounds" in op.attributes and not op.attributes["in_bounds"].elements[0].value:
        _stop_if(code, code.compare("ugt", first, size), Note.SOFT_FAULT)
        return
    last = code.arith("addi", first, lanes.shape[0] - 1)
    is_out = code.any([code.compare("uge", first, size), code.compare("uge", last, size)])
    _stop_if(code, is_out, Note.SOFT_FAULT if op.name == "vector.load" else Note.OUT_OF_BOUNDS)


def _each_lane(code, verb, operands):
    """An index that leaves its row, or is repeated, has no one outcome and so shows nothing."""
    memref, mask = operands[0], operands[-2]
    rank, is_indexed = len(memref.type.shape), verb in ("gather", "scatter")
    *outer, column = operands[1 : rank + 1]
    no_row = [code.compare("uge", i, code.size(memref, axis)) for axis, i in enumerate(outer)]
    note, taken = Note.SOFT_FAULT if is_indexed and outer else Note.OUT_OF_BOUNDS, []

    def lane_of(vector, lane):
        return code.let(
            f"vector.extract {vector}[{lane}] : $ from {vector.spelt}", vector.type.element
        )

    for lane in range(mask.type.shape[0]):
        is_on, at = lane_of(mask, lane), column
        if is_indexed:
            step = code.cast("arith.index_cast", lane_of(operands[-3], lane), INDEX)
            at = code.arith("addi", column, step)
        else:
            column = code.arith("addi", column, code.cast("arith.index_castui", is_on, INDEX))
        is_out = code.any([*no_row, code.compare("uge", at, code.size(memref, rank - 1))])
        _stop_if(code, code.arith("andi", is_on, is_out), note)
        if verb == "scatter":
            again = [code.arith("andi", on, code.compare("eq", old, at)) for on, old in taken]
            _stop_if(code, code.arith("andi", is_on, code.any(again)), Note.SOFT_FAULT)
            taken.append((is_on, at))


def _copy(code, operands):
    """Views whose ranges meet may overlap."""
    ends = []
    for memref in operands:
        sizes = [code.size(memref, axis) for axis in range(len(memref.type.shape))]
        last = code.address(memref, [code.arith("subi", size, 1) for size in sizes])
        ends.append((code.address(memref), last))
    (first, last), (other_first, other_last) = ends
    meet = code.compare("ule", first, other_last), code.compare("ule", other_first, last)
    code.call("note_if", [code.arith("andi", *meet), Note.DOUBT])


def _expansion(code, op, operands):
    """MLIR's lowering infers an extent, whatever `output_shape` says."""
    source, dynamic = operands[0], iter(operands[1:])
    sizes = [next(dynamic) if size < 0 else size for size in op.integers("static_output_shape")]
    for axis, group in enumerate(op.integer_groups("reassociation")):
        count = code.constant(1)
        for member in group:
            count = code.arith("muli", count, sizes[member])
        _stop_if(code, code.compare("ne", count, code.size(source, axis)), Note.SOFT_FAULT)


def _as_arith(op):
    verb = _INDEX_OPS.get(op.name.removeprefix("index."))
    return evolve(op, name=f"arith.{verb}") if verb else op


def _two_zeros(code, operands):
    """Zeros of two signs have no larger one."""
    zero = code.constant("0.0", operands[0].type)
    both = [code.let(f"arith.cmpf oeq, {x}, {zero.typed}", I1) for x in operands]
    code.call("note_if", [code.arith("andi", *both), Note.DOUBT])


def for_lowering(code, op, operands):
    """Operands with the same meaning, that MLIR's lowering gets right."""
    if op.name == "linalg.map" and op.results:
        # Bufferization takes it that the init is not read, and would not copy it.
        *inputs, init = operands
        return [*inputs, code.let(f"bufferization.alloc_tensor() copy({init}) : $", init.type)]
    if op.name != "scf.index_switch":
        return operands
    # It compares the low 32 bits alone.
    is_far, no_case = _is_beyond(code, operands[0], 2**31 - 1), code.constant(-(2**31))
    return [code.let(f"arith.select {is_far}, {no_case}, {operands[0]} : $", INDEX)]


def before(code, op, operands):
    op = _as_arith(op)
    dialect, _, verb = op.name.partition(".")
    if dialect == "arith" and verb in _DIVISIONS and is_scalar(operands[0]):
        _division(code, op, operands)
    elif verb in ("maxnumf", "minnumf") and is_scalar(operands[0]):
        _two_zeros(code, operands)
    elif op.name == "math.ipowi" and is_scalar(operands[0]):
        tests = code.compare("eq", operands[0], 0), code.compare("slt", operands[1], 0)
        _stop_if(code, code.arith("andi", *tests), Note.DIVISION)
    elif dialect == "vector" and verb in ("gather", "scatter", "expandload", "compressstore"):
        _each_lane(code, verb, operands)
    elif dialect in ("memref", "vector") and verb.endswith(("load", "store", "_read", "_write")):
        _access(code, op, operands)
    elif op.name == "cf.cond_br":
        code.call("trip", [code.site()])
    elif op.name == "memref.copy":
        _copy(code, operands)
    elif verb == "expand_shape":
        _expansion(code, op, operands)
    elif op.name in ("vector.extract", "vector.insert") and operands[1 + (verb == "insert") :]:
        lanes = operands[verb == "insert"].type.shape[-1]
        _stop_if(code, code.compare("uge", operands[-1], lanes), Note.SOFT_FAULT)
    elif op.name in ("affine.apply", "affine.min", "affine.max", "affine.linearize_index"):
        is_large = code.any([_is_beyond(code, operand, _SMALL) for operand in operands])
        if op.name == "affine.apply":
            code.call("note_if", [is_large, Note.DOUBT])
        else:
            _stop_if(code, is_large, Note.SOFT_FAULT)
    elif op.name in ("scf.for", "scf.parallel"):
        steps = operands[2:3] if verb == "for" else operands[2 * len(op.body.arguments) :]
        for step in steps[: len(op.body.arguments)]:
            predicate = "eq" if "unsignedCmp" in op.attributes else "sle"
            _stop_if(code, code.compare(predicate, step, 0), Note.BAD_STEP)
    if dialect in ("scf", "affine") and verb in ("for", "parallel", "forall"):
        bounds = [x for x in operands[: len(operands) - len(op.results)] if x.type == INDEX]
        is_large = code.any([_is_beyond(code, bound, _MODERATE) for bound in bounds])
        code.call("note_if", [is_large, Note.LARGE_BOUNDS])


def _has_effects(loop):
    writes_buffer = [op for op in loop.walk() if op.name.startswith("linalg.") and op.regions]
    return any(not op.results for op in writes_buffer) or any(
        op.name.endswith(_EFFECTS) for op in loop.walk()
    )


def remember(code, values):
    """They are part of the state by which a loop is known to be endless."""
    for value in filter(is_scalar, values):
        bits = IntegerType(width(value.type))
        value = code.cast(
            f"arith.{'index_cast' if value.type == INDEX else 'bitcast'}", value, bits
        )
        word = code.cast("arith.trunci" if bits.width > 64 else "arith.extui", value, I64)
        code.call("remember", [code.site(), word])


def on_each_trip(code, op, operands, arguments):
    if op.name in LOOPS:
        code.call("trip", [code.site()])
    if op.name in ("scf.for", "affine.for"):
        step = operands[2] if op.name == "scf.for" else op.integer("step")
        following = code.arith("addi", arguments[0], step)
        predicate = "ult" if "unsignedCmp" in op.attributes else "slt"
        note = Note.COUNTER_OVERFLOW if _has_effects(op) else Note.SOFT_FAULT
        _stop_if(code, code.compare(predicate, following, arguments[0]), note)


def is_scalar(value):
    return value.type == INDEX or isinstance(value.type, IntegerType | FloatType)


def _overflows(code, op, operands, result):
    bits = 2 * width(operands[0].type) + 8
    for flag in op.flags("overflowFlags"):
        wide = [_extended(code, value, bits, flag == "nsw") for value in operands]
        exact = wide[0] if op.name == "arith.trunci" else code.arith(op.name[6:], *wide)
        yield code.compare("ne", exact, _extended(code, result, bits, flag == "nsw"))


def _affine_value(code, expression, dims, operands):
    """In so many bits that it is exact."""
    if isinstance(expression, Constant):
        return code.constant(expression.value, IntegerType(256))
    if not isinstance(expression, Binary):
        place = expression.position + (0 if isinstance(expression, Dim) else dims)
        return _extended(code, operands[place], 256)
    sides = [_affine_value(code, e, dims, operands) for e in (expression.lhs, expression.rhs)]
    return code.arith("addi" if expression.operator == "+" else "muli", *sides)


def _is_polynomial(expression):
    if not isinstance(expression, Binary):
        return True
    sides = expression.lhs, expression.rhs
    return expression.operator in "+*" and all(map(_is_polynomial, sides))


def _is_out_of_range(code, value, bits, is_signed):
    exact = code.cast("arith.extf", value, F64)
    whole = code.let(f"math.trunc {exact.typed}", F64)
    ends = (-(2.0 ** (bits - 1)), 2.0 ** (bits - 1)) if is_signed else (0.0, 2.0**bits)
    least, end = (code.constant(f"{number:.1f}", F64) for number in ends)
    tests = f"ult, {whole}, {least.typed}", f"uge, {whole}, {end.typed}"
    return code.any([code.let(f"arith.cmpf {test}", I1) for test in tests])


def _poison(code, op, operands, result):
    """Conditions, each of which makes the result poison."""
    verb = op.name.partition(".")[2]
    if op.name == "ub.poison":
        yield code.constant(1, I1)
    if op.name in ("arith.shli", "arith.shrsi", "arith.shrui"):
        yield code.compare("uge", operands[1], width(result.type))
    if verb in ("fptosi", "fptoui"):
        yield _is_out_of_range(code, operands[0], width(result.type), verb == "fptosi")
    if "overflowFlags" in op.attributes:
        yield from _overflows(code, op, operands, result)
    if "isExact" in op.attributes:
        undone = code.arith("muli" if verb.startswith("div") else "shli", result, operands[1])
        yield code.compare("ne", undone, operands[0])
    flags = op.flags("fastmath") if isinstance(result.type, FloatType) else ()
    for value in (*operands, result) if flags else ():
        if "nnan" in flags:
            yield code.let(f"arith.cmpf uno, {value}, {value.typed}", I1)
        if "ninf" in flags:
            is_number = code.let(f"arith.cmpf ord, {value}, {value.typed}", I1)
            nothing = code.arith("subf", value, value)
            is_nan = code.let(f"arith.cmpf uno, {nothing}, {nothing.typed}", I1)
            yield code.arith("andi", is_number, is_nan)
    if "disjoint" in op.attributes:
        indices, _ = op.operand_groups()
        given = iter(operands[len(indices) :])
        basis = [next(given) if n == DYNAMIC else n for n in op.integers("static_basis")]
        if len(basis) == len(indices):
            yield code.compare("sge", operands[0], basis.pop(0))
        for index, extent in zip(operands[1:], basis, strict=False):
            yield code.compare("slt", index, 0)
            yield code.compare("sge", index, extent)
    if op.name == "affine.apply" and _is_polynomial(*(found := op.attributes["map"]).results):
        exact = _affine_value(code, *found.results, found.dims, operands)
        yield code.compare("ne", exact, _extended(code, result, 256))


def _junk(code, element):
    junk = code.cast("arith.index_cast", *code.call("setting", [2], [INDEX]), I64)
    if isinstance(element, FloatType):
        junk = code.cast("arith.sitofp", junk, element)
    elif element == INDEX:
        junk = code.cast("arith.index_cast", junk, INDEX)
    else:
        junk = code.cast("arith.trunci" if element.width < 64 else "arith.extsi", junk, element)
    return junk


def _with_junk(code, tensor):
    """Bufferization may give an empty tensor the buffer of another, which would hide that it is."""
    junk = _junk(code, tensor.type.element)
    return code.let(f"linalg.fill ins({junk.typed}) outs({tensor.typed}) -> $", tensor.type)


def with_junk_members(code, whole):
    """A poison member would show whatever a register holds, which is the same in every run."""
    for position, leaf in leaf_positions(whole.type):
        if isinstance(leaf, IntegerType | FloatType):
            text = f"llvm.insertvalue {_junk(code, leaf)}, {whole}{list(position)} : $"
            whole = code.let(text, whole.type)
    return whole


def _hidden(code, number):
    """The lowering would fold `(x + y) - y` and its kin, which is wrong."""
    is_true = code.compare("ne", *code.call("setting", [2], [INDEX]), 0)
    other = code.let(f"complex.neg {number.typed}", number.type)
    return code.let(f"arith.select {is_true}, {number}, {other} : $", number.type)


def after(code, op, operands, result):
    """The value that users of a scalar result get. Poison may be anything, so it is made wrong."""
    if op.name == "tensor.empty":
        return _with_junk(code, result)
    if isinstance(result.type, ComplexType):
        return _hidden(code, result)
    conditions = list(_poison(code, _as_arith(op), operands, result)) if is_scalar(result) else []
    return spoilt(code, op, code.any(conditions), result) if conditions else result


def spoilt(code, op, is_poison, result):
    code.call("note_if", [is_poison, Note.POISON])
    if isinstance(result.type, FloatType):
        wrong = code.constant("77.0", result.type)
    elif op.name == "ub.poison":
        wrong = code.constant(77 % 2 ** width(result.type), result.type)
    else:
        wrong = code.arith("xori", result, -1)
    return code.let(f"arith.select {is_poison}, {wrong}, {result} : $", result.type)
