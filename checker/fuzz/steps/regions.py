"""Control flow with a fixed body, for the forms that `control` and `loops` leave out."""

from mlir_prove.checker.fuzz.builder import Builder, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.ir.types import I1, I32, INDEX, IntegerType, MemRefType, TensorType

_I8 = IntegerType(8)


def _names(b: Builder, count: int) -> list[str]:
    return [b.name() for _ in range(count)]


@makes("scf.", "index_switch")
def switch(b: Builder) -> None:
    labels = [*[f"case {n}" for n in b.shuffled(range(-2, 3))[: b.between(0, 3)]], "default"]
    arms = " ".join(f"{label} {{ scf.yield {b.argument(I32).typed} }}" for label in labels)
    b.define(f"scf.index_switch {b.index(b.between(-2, 2))} -> $ {arms}", I32)


@makes("scf.", "for")
def counted(b: Builder) -> None:
    type_, is_unsigned = b.one_of([_I8, I32, INDEX]), b.chance(0.3)
    first = b.one_of([b.between(-5, 5), 110])
    bounds = [first, first + b.between(-2, 12), b.between(1, 4)]
    bounds = [abs(bound) if is_unsigned and type_ != _I8 else bound for bound in bounds]
    lower, upper, step = [b.argument(type_, number=bound) for bound in bounds]
    counter, state, scaled, total = _names(b, 4)
    text = f"""scf.for {"unsigned" * is_unsigned} {counter} = {lower} to {upper} step {step}
        iter_args({state} = {b.argument(type_)}) -> $ : $ {{
      {scaled} = arith.muli {state}, {step} : $
      {total} = arith.addi {scaled}, {counter} : $
      scf.yield {total} : $
    }}"""
    b.define(text, type_)


@makes("scf.", "while condition")
def crossed_while(b: Builder) -> None:
    """Its two regions take their values in opposite orders."""
    first, start, two = b.argument(_I8), b.argument(_I8), b.constant(2, _I8)
    rest, so_far, more, half, added = _names(b, 5)
    text = f"""scf.while ({rest} = {first}, {so_far} = {start}) : (i8, i8) -> (i8, i8) {{
      {more} = arith.cmpi uge, {rest}, {two} : i8
      {added} = arith.addi {so_far}, {rest} : i8
      scf.condition({more}) {added}, {rest} : i8, i8
    }} do {{
    ^bb0({so_far}: i8, {rest}: i8):
      {half} = arith.divui {rest}, {two} : i8
      scf.yield {half}, {so_far} : i8, i8
    }}"""
    b.define_all(text, [_I8] * 2)


@makes("scf.", "parallel reduce reduce.return")
def grid(b: Builder) -> None:
    source, start = b.sized(MemRefType, I32, b.small_extents(2, least=0)), b.argument(I32)
    lower, step = [b.indices([b.between(n, n + 1) for _ in range(2)]) for n in (0, 1)]
    i, j, element, lhs, rhs, total = _names(b, 6)
    text = f"""scf.parallel ({i}, {j}) = ({lower}) to ({b.indices(source.sizes)}) step ({step})
        init ({start}) -> $ {{
      {element} = memref.load {source}[{i}, {j}] : {source.spelt}
      memref.store {start}, {source}[{i}, {j}] : {source.spelt}
      scf.reduce({element} : $) {{
      ^bb0({lhs}: $, {rhs}: $):
        {total} = arith.{b.one_of(["addi", "xori", "maxsi"])} {lhs}, {rhs} : $
        scf.reduce.return {total} : $
      }}
    }}"""
    b.define(text, I32)


@makes("", "scf.forall scf.forall.in_parallel tensor.parallel_insert_slice")
def tiles(b: Builder) -> None:
    extent, tile = b.between(0, 9), b.between(1, 3)
    source, target = (b.argument(TensorType((None,), I32), [extent]) for _ in range(2))
    lower, upper, step = b.mixed([b.between(0, 2), extent, tile + b.between(0, 1)])
    i, shared, size, part = _names(b, 4)
    text = f"""scf.forall ({i}) = ({lower}) to ({upper}) step ({step})
        shared_outs({shared} = {target}) -> $ {{
      {size} = affine.min affine_map<(d0) -> ({tile}, {extent} - d0)>({i})
      {part} = tensor.extract_slice {source}[{i}][{size}][1] : $ to $
      scf.forall.in_parallel {{
        tensor.parallel_insert_slice {part} into {shared}[{i}][{size}][1] : $ into $
      }}
    }}"""
    b.define_like(text, target)


@makes("cf.", "br cond_br switch assert")
@makes("", "scf.execute_region func.call func.func func.return")
def blocks(b: Builder) -> None:
    name, (first, second, *_) = f"@blocks{len(b.symbols)}", b.shuffled(range(-2, 3))
    b.symbols[name] = f"""func.func private {name}(%flag: i8, %x: i8, %c: i1) -> i8 {{
      %true = arith.constant true
      cf.assert %true, "never"
      %r = scf.execute_region -> i8 {{
        cf.switch %flag : i8, [default: ^a(%x : i8), {first}: ^b, {second}: ^c(%flag, %x : i8, i8)]
      ^a(%p: i8):
        cf.cond_br %c, ^c(%p, %flag : i8, i8), ^b
      ^b:
        %square = arith.muli %x, %x : i8
        cf.br ^c(%square, %flag : i8, i8)
      ^c(%q: i8, %s: i8):
        %difference = arith.subi %q, %s : i8
        scf.yield %difference : i8
      }}
      return %r : i8
    }}"""
    operands = [b.argument(_I8, number=b.between(-2, 2)), b.argument(_I8), b.argument(I1)]
    b.define(f"func.call {name}({listed(operands)}) : (i8, i8, i1) -> i8", _I8)


@makes("memref.", "alloca_scope alloca_scope.return")
def scope(b: Builder) -> None:
    cell, loaded = _names(b, 2)
    text = f"""memref.alloca_scope -> $ {{
      {cell} = memref.alloca() : memref<i32>
      memref.store {b.argument(I32)}, {cell}[] : memref<i32>
      {loaded} = memref.load {cell}[] : memref<i32>
      memref.alloca_scope.return {loaded} : $
    }}"""
    b.define(text, I32)


STEPS = (switch, counted, crossed_while, grid, tiles, blocks, scope)
