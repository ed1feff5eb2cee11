from collections.abc import Callable

from mlir_prove.ir.attributes import DenseArray, UnitAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value, types_of
from mlir_prove.ir.syntax.attribute_printer import print_type, print_types
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.pieces import require_terminator
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Argument, Reader
from mlir_prove.ir.syntax.scanner import T
from mlir_prove.ir.types import I1, I64, INDEX

DIALECT = Dialect()


def read_carried(reader: Reader, op: Draft, keyword: str) -> tuple[list[Argument], list[Value]]:
    """An optional `keyword(%a = %b) -> T`, as block arguments and their initial values."""
    if not reader.accept_word(keyword):
        return [], []
    names, uses = reader.assignments()
    op.results = reader.arrow_types()
    initial = reader.values(uses, op.results)
    return list(zip(names, op.results, strict=True)), initial


def read_branches(reader: Reader, op: Draft, terminator: str) -> None:
    """All of an `if` that follows its condition."""
    op.results = reader.arrow_types()
    op.regions = [reader.terminated_region(terminator)]
    op.regions.append(
        reader.terminated_region(terminator) if reader.accept_word("else") else Region(())
    )
    reader.attributes(op)


def _range(reader: Reader, bound: Callable[[], T]) -> list[T]:
    """`lower to upper step step`"""
    bounds = [bound()]
    for word in ("to", "step"):
        reader.expect_word(word)
        bounds.append(bound())
    return bounds


@DIALECT.reads("for")
def read_for(reader: Reader, op: Draft) -> None:
    reader.flag(op, "unsigned", "unsignedCmp")
    counter = reader.definition()
    reader.expect("=")
    bounds = _range(reader, reader.use)
    carried, initial = read_carried(reader, op, "iter_args")
    type = reader.type() if reader.accept(":") else INDEX
    op.operands = reader.values(bounds, [type] * 3) + initial
    op.regions = [reader.terminated_region("scf.yield", [(counter, type), *carried])]
    reader.attributes(op)


@DIALECT.writes("for")
def write_for(printer: Printer, op: Operation) -> str:
    require_shape(op, operands=3 + len(op.results), regions=1)
    require_terminator(op.regions[0], "scf.yield")
    type, results = op.operands[0].type, types_of(op.results)
    if types_of((*op.operands, *op.body.arguments)) != (*[type] * 3, *results, type, *results):
        raise NoCustomForm
    counter, *carried = (printer.values([value]) for value in op.body.arguments)
    lower, upper, step, *initial = (printer.values([value]) for value in op.operands)
    unsigned = op.attributes.get("unsignedCmp") == UnitAttr()
    text = f"{' unsigned' if unsigned else ''} {counter} = {lower} to {upper} step {step}"
    if results:
        pairs = ", ".join(map("{} = {}".format, carried, initial))
        text += f" iter_args({pairs}) -> ({print_types(results)})"
    if type != INDEX:
        text += f" : {print_type(type)}"
    attributes = printer.attributes(op, ["unsignedCmp"] if unsigned else [])
    return f"{text} {printer.region(op.regions[0], declared=True)}{attributes}"


@DIALECT.reads("if")
def read_if(reader: Reader, op: Draft) -> None:
    op.operands = [reader.value(reader.use(), I1)]
    read_branches(reader, op, "scf.yield")


@DIALECT.writes("if")
def write_if(printer: Printer, op: Operation) -> str:
    require_shape(op, operands=1, regions=2)
    if op.operands[0].type != I1:
        raise NoCustomForm
    branches = op.regions if op.regions[1].blocks else op.regions[:1]
    for region in branches:
        require_terminator(region, "scf.yield")
    results = f" -> ({print_types(types_of(op.results))})" if op.results else ""
    bodies = " else ".join(map(printer.region, branches))
    return f" {printer.values(op.operands)}{results} {bodies}{printer.attributes(op)}"


@DIALECT.reads("while")
def read_while(reader: Reader, op: Draft) -> None:
    names, uses = reader.assignments() if reader.at("(") else ([], [])
    signature = reader.colon().signature()
    op.operands = reader.values(uses, signature.inputs)
    op.results = list(signature.results)
    op.regions = [reader.region(list(zip(names, signature.inputs, strict=True)))]
    reader.expect_word("do")
    op.regions.append(reader.region())
    if reader.accept_word("attributes"):
        reader.attributes(op)


@DIALECT.reads("execute_region")
def read_execute_region(reader: Reader, op: Draft) -> None:
    op.results = reader.arrow_types()
    reader.flag(op, "no_inline")
    op.regions = [reader.region()]
    reader.attributes(op)


@DIALECT.reads("forall")
def read_forall(reader: Reader, op: Draft) -> None:
    counters = [(name, INDEX) for name in reader.enclosed("(", reader.definition)]
    if reader.accept("="):
        lower, upper, step = _range(reader, lambda: reader.mixed("("))
    else:
        reader.expect_word("in")
        upper = reader.mixed("(")
        lower = [], DenseArray(I64, (0,) * len(counters))
        step = [], DenseArray(I64, (1,) * len(counters))
    carried, outputs = read_carried(reader, op, "shared_outs")
    op.set_segments(*map(reader.as_indices, (lower[0], upper[0], step[0])), outputs)
    op.attributes |= {
        "staticLowerBound": lower[1],
        "staticUpperBound": upper[1],
        "staticStep": step[1],
    }
    terminator = Draft("scf.forall.in_parallel", op.position)
    terminator.regions = [Region((Block((), ()),))]
    op.regions = [reader.terminated_region(terminator, [*counters, *carried])]
    reader.attributes(op)


@DIALECT.reads("parallel")
def read_parallel(reader: Reader, op: Draft) -> None:
    counters = [(name, INDEX) for name in reader.enclosed("(", reader.definition)]
    reader.expect("=")
    bounds = _range(reader, lambda: reader.indices("("))
    initial = reader.enclosed("(", reader.use) if reader.accept_word("init") else []
    op.results = reader.arrow_types()
    op.set_segments(*bounds, reader.values(initial, op.results))
    # The old terminator suits every release: the upgrade turns it into `scf.reduce`.
    op.regions = [reader.terminated_region("scf.yield", counters)]
    reader.attributes(op)


@DIALECT.reads("reduce")
def read_reduce(reader: Reader, op: Draft) -> None:
    if reader.accept("("):
        uses = reader.uses()
        is_old = reader.accept(")")  # Release 17 has the type after the parenthesis.
        types = reader.colon().types()
        if not is_old:
            reader.expect(")")
        op.operands = reader.values(uses, types)
        op.regions = reader.separated(reader.region)
    reader.attributes(op)
