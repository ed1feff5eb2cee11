"""The scf dialect. A step that is not positive is undefined behaviour, not invalid IR."""

from mlir_prove.ir import types
from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.verifier.control_flow import check_blocks, check_then_else
from mlir_prove.ir.verifier.rules import (
    block_of,
    checks_of,
    known,
    require,
    same_count,
    same_types,
    schema_if_read,
    types_of,
    yields,
)

checks = checks_of("scf")

checks("if")(check_then_else)


@checks("for")
def _for(op: Operation) -> None:
    counter, carried = op.operands[0].type, types_of(op.operands[3:])
    same_types(op, "its results", op.results, carried)
    yields(block_of(op, 0, [counter, *carried]), carried)


@checks("while")
def _while(op: Operation) -> None:
    carried, results = types_of(op.operands), types_of(op.results)
    parts = (("scf.condition", carried, (types.I1, *results)), ("scf.yield", results, carried))
    for region, (end, arguments, passed) in enumerate(parts):
        block = block_of(op, region, arguments)
        ends_well = block.operations and block.operations[-1].name == end
        require(op, ends_well, f"needs region {region} to end in '{end}'")
        yields(block, passed)


@checks("execute_region")
def _execute_region(op: Operation) -> None:
    block_of(op, 0)
    check_blocks(op, "scf.yield", types_of(op.results))


@checks("index_switch")
def _index_switch(op: Operation) -> None:
    cases = op.attribute("cases", DenseArray).values
    same_count(op, "regions", len(op.regions), len(cases) + 1)
    require(op, len(set(cases)) == len(cases), "has the same case twice")
    for region in range(len(op.regions)):
        yields(block_of(op, region), types_of(op.results))


@checks("parallel")
def _parallel(op: Operation) -> None:
    lower, upper, steps, initial = op.operand_groups()
    require(op, steps, "needs at least one loop")
    same_count(op, "lower bounds", len(lower), len(steps))
    same_count(op, "upper bounds", len(upper), len(steps))
    same_types(op, "its results", op.results, types_of(initial))
    yields(block_of(op, 0, types_of(steps)), types_of(initial))


@checks("reduce")
def _reduce(op: Operation) -> None:
    same_count(op, "regions", len(op.regions), len(op.operands))
    for region, value in enumerate(op.operands):
        yields(block_of(op, region, [value.type] * 2), [value.type])


@checks("forall")
def _forall(op: Operation) -> None:
    lower, upper, steps, outputs = op.operand_groups()
    rank = len(known(op, "staticUpperBound", upper))
    same_count(op, "lower bounds", len(known(op, "staticLowerBound", lower)), rank)
    same_count(op, "steps", len(known(op, "staticStep", steps)), rank)
    same_types(op, "its results", op.results, types_of(outputs))
    body = block_of(op, 0, [types.INDEX] * rank + list(types_of(outputs)))
    for write in block_of(body.operations[-1], 0).operations:
        if write.name == "tensor.parallel_insert_slice":
            is_shared = write.operands[1] in body.arguments[rank:]
            require(write, is_shared, "may only write to a shared output of its loop")
        else:
            require(write, not schema_if_read(write), "cannot stand in 'scf.forall.in_parallel'")
