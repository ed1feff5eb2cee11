"""Makers for scf, cf, affine and func."""

from tests.semantics.execution.builder import affine_map, listed, makes
from tests.semantics.execution.memref_ops import FLOAT_KINDS, INTEGER_KINDS


def names(b, count):
    return [b.name() for _ in range(count)]


@makes("scf.if scf.yield")
def branch(b, name):
    x = b.some("tensor")
    y = b.tensor(x.shape, x.element, x.static)
    arms = f"{{ scf.yield {x.typed} }} else {{ scf.yield {y.typed} }}"
    b.keep(b.let(f"scf.if {b.scalar('i1')} -> $ {arms}", x.type, x.shape))


@makes("scf.index_switch")
def index_switch(b, name):
    labels = [*[f"case {n}" for n in b.random.sample(range(-2, 3), b.between(0, 3))], "default"]
    arms = " ".join(f"{label} {{ scf.yield {b.scalar('i32').typed} }}" for label in labels)
    b.show(b.let(f"{name} {b.index(b.between(-2, 2))} -> $ {arms}", "i32"))


@makes("scf.for")
def counted_loop(b, name):
    element, is_unsigned = b.pick(["i8", "i32", "index"]), b.chance(0.3)
    first = b.pick([b.between(-5, 5), 110])
    bounds = [first, first + b.between(-2, 12), b.between(1, 4)]
    if is_unsigned and element != "i8":
        bounds = map(abs, bounds)
    lo, hi, step = [b.scalar(element, bound) for bound in bounds]
    start, (i, now, scaled, result) = b.scalar(element), names(b, 4)
    text = f"""{name} {"unsigned" * is_unsigned} {i} = {lo} to {hi} step {step}
        iter_args({now} = {start}) -> $ : $ {{
      {scaled} = arith.muli {now}, {step} : $
      {result} = arith.addi {scaled}, {i} : $
      scf.yield {result} : $
    }}"""
    b.show(b.let(text, element))


@makes("scf.while scf.condition")
def while_loop(b, name):
    x, total, two = b.scalar("i8"), b.scalar("i8"), b.scalar("i8", 2)
    rest, so_far, more, half, added = names(b, 5)
    text = f"""scf.while ({rest} = {x}, {so_far} = {total}) : (i8, i8) -> (i8, i8) {{
      {more} = arith.cmpi uge, {rest}, {two} : i8
      {added} = arith.addi {so_far}, {rest} : i8
      scf.condition({more}) {added}, {rest} : i8, i8
    }} do {{
    ^bb0({so_far}: i8, {rest}: i8):
      {half} = arith.divui {rest}, {two} : i8
      scf.yield {half}, {so_far} : i8, i8
    }}"""
    b.show(*b.let_all(text, ["i8"] * 2))


@makes("scf.parallel scf.reduce scf.reduce.return")
def parallel(b, name):
    source = b.memref(b.shape(2), "i32")
    lo, step = [b.indices(b.between(n, n + 1) for _ in range(2)) for n in (0, 1)]
    i, j, element, lhs, rhs, total = names(b, 6)
    start = b.scalar("i32")
    text = f"""scf.parallel ({i}, {j}) = ({lo}) to ({b.indices(source.shape)}) step ({step})
        init ({start}) -> $ {{
      {element} = memref.load {source}[{i}, {j}] : {source.type}
      memref.store {start}, {source}[{i}, {j}] : {source.type}
      scf.reduce({element} : $) {{
      ^bb0({lhs}: $, {rhs}: $):
        {total} = arith.{b.pick(["addi", "xori", "maxsi"])} {lhs}, {rhs} : $
        scf.reduce.return {total} : $
      }}
    }}"""
    b.show(b.let(text, "i32"))


@makes("scf.forall scf.forall.in_parallel tensor.parallel_insert_slice")
def forall(b, name):
    extent, tile = b.between(0, 9), b.between(1, 3)
    source, into = b.tensor([extent], "i32", "?"), b.tensor([extent], "i32", "?")
    i, shared, size, part = names(b, 4)
    lo, hi, step = b.mixed([b.between(0, 2), extent, tile + b.between(0, 1)])
    text = f"""scf.forall ({i}) = ({lo}) to ({hi}) step ({step})
        shared_outs({shared} = {into}) -> $ {{
      {size} = affine.min affine_map<(d0) -> ({tile}, {extent} - d0)>({i})
      {part} = tensor.extract_slice {source}[{i}][{size}][1] : $ to $
      scf.forall.in_parallel {{
        tensor.parallel_insert_slice {part} into {shared}[{i}][{size}][1] : $ into $
      }}
    }}"""
    b.keep(b.let(text, into.type, [extent]))


@makes("scf.execute_region cf.br cf.cond_br cf.switch cf.assert func.call func.func func.return")
def blocks(b, name):
    symbol, flag = f"@blocks{b.random.getrandbits(64)}", b.scalar("i8", b.between(-2, 2))
    first, second = b.random.sample(range(-2, 3), 2)
    b.symbols[symbol] = f"""func.func {symbol}(%flag: i8, %x: i8, %c: i1) -> i8 {{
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
    arguments = listed([flag, b.scalar("i8"), b.scalar("i1")])
    b.show(b.let(f"func.call {symbol}({arguments}) : (i8, i8, i1) -> i8", "i8"))


def expression(b, depth=2):
    """Over `d0`, `d1` and the positive `s0`."""
    if depth == 0:
        return b.pick(["d0", "d1", "s0", b.between(-5, 5)])
    if b.chance():
        return f"({expression(b, depth - 1)} {b.pick('+-')} {expression(b, depth - 1)})"
    operator = b.pick(["*", "floordiv", "ceildiv", "mod"])
    return f"({expression(b, depth - 1)} {operator} {b.pick(['s0', b.between(1, 5)])})"


def map_operands(b):
    return f"({b.indices([b.between(-9, 9), b.between(-9, 9)])})[{b.index(b.between(1, 4))}]"


@makes("apply min max", "affine.")
def affine_value(b, name):
    results = [str(expression(b)) for _ in range(1 if name == "affine.apply" else 3)]
    b.show(b.let(f"{name} {affine_map(2, results, 1)}{map_operands(b)}", "index"))


@makes("affine.if affine.yield")
def affine_branch(b, name):
    constraints = [
        f"{expression(b)} {b.pick(['>=', '>=', '=='])} 0" for _ in range(b.between(1, 2))
    ]
    x, y = b.scalar("i32", 1), b.scalar("i32", 2)
    arms = f"{{ affine.yield {x.typed} }} else {{ affine.yield {y.typed} }}"
    where = f"affine_set<(d0, d1)[s0] : ({listed(constraints)})>{map_operands(b)}"
    b.show(b.let(f"affine.if {where} -> $ {arms}", "i32"))


@makes("affine.delinearize_index")
def delinearize(b, name):
    basis = b.shape(b.between(1, 3), least=1)
    types = ["index"] * (len(basis) + b.between(0, 1))
    text = f"{name} {b.index(b.between(-20, 60))} into ({listed(b.mixed(basis))}) : {listed(types)}"
    b.show(*b.let_all(text, types))


@makes("affine.linearize_index")
def linearize(b, name):
    basis = b.shape(b.between(1, 3), least=1)
    index = b.indices(b.between(-1, 3) for _ in range(len(basis) + b.between(0, 1)))
    text = f"{name} {b.pick(['', 'disjoint'])} [{index}] by ({listed(b.mixed(basis))}) : index"
    b.show(b.let(text, "index"))


@makes("for load store", "affine.")
def affine_loop(b, name):
    cells, start = b.memref([7], "f32"), b.scalar("f32", "1.5")
    i, now, element, total = names(b, 4)
    lo, hi = [affine_map(2, [str(expression(b, 1)), last], 1) for last in ("-3", "9")]
    text = f"""affine.for {i} = max {lo}{map_operands(b)} to min {hi}{map_operands(b)}
        step {b.between(1, 3)} iter_args({now} = {start}) -> $ {{
      {element} = affine.load {cells}[{i} mod 7] : {cells.type}
      {total} = arith.addf {now}, {element} : $
      affine.store {total}, {cells}[({i} * 2 + {b.between(0, 6)}) mod 7] : {cells.type}
      affine.yield {total} : $
    }}"""
    b.show(b.let(text, "f32"))


@makes("affine.parallel")
def affine_parallel(b, name):
    # MLIR's verifier refuses the other kinds.
    kinds = {*FLOAT_KINDS, *INTEGER_KINDS} - {
        "xori",
        "maxnumf",
        "minnumf",
        "maxs",
        "maxu",
        "mins",
        "minu",
    }
    for kind in b.random.sample(sorted(kinds), 4):
        source = b.buffer(b.shape(1), "f32" if kind in FLOAT_KINDS else "i8")
        i, element = names(b, 2)
        text = f"""{name} ({i}) = ({b.between(0, 1)}) to (symbol({b.indices(source.shape)}))
            step ({b.between(1, 2)}) reduce ("{kind}") -> $ {{
          {element} = affine.load {source}[{i}] : {source.type}
          affine.yield {element} : $
        }}"""
        b.show(b.let(text, source.element))
