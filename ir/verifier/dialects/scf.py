"""The scf dialect. A step that is not positive is undefined behaviour, not invalid IR."""

from mlir_prove.ir import types
from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.operation import types_of
from mlir_prove.ir.verifier.control_flow import check_blocks, check_then_else
from mlir_prove.ir.verifier.rules import Checked, checks_of, schema_if_read, yields

checks = checks_of("scf")

checks("if")(check_then_else)


@checks("for")
def _for(op: Checked) -> None:
    counter, carried = op.source.type, types_of(op.operands[3:])
    op.gives(carried)
    op.maps(0, [counter, *carried], carried)


@checks("while")
def _while(op: Checked) -> None:
    carried, results = types_of(op.operands), types_of(op.results)
    parts = (("scf.condition", carried, (types.I1, *results)), ("scf.yield", results, carried))
    for region, (end, arguments, passed) in enumerate(parts):
        block = op.block(region, arguments)
        ends_well = block.operations and block.operations[-1].name == end
        op.require(ends_well, f"needs region {region} to end in '{end}'")
        yields(block, passed)


@checks("execute_region")
def _execute_region(op: Checked) -> None:
    op.block(0)
    check_blocks(op, "scf.yield", types_of(op.results))


@checks("index_switch")
def _index_switch(op: Checked) -> None:
    cases = op.attribute("cases", DenseArray).values
    op.same_count("regions", len(op.regions), len(cases) + 1)
    op.require(len(set(cases)) == len(cases), "has the same case twice")
    for region in range(len(op.regions)):
        op.maps(region, (), types_of(op.results))


@checks("parallel")
def _parallel(op: Checked) -> None:
    lower, upper, steps, initial = op.operand_groups()
    op.require(steps, "needs at least one loop")
    op.same_count("lower bounds", len(lower), len(steps))
    op.same_count("upper bounds", len(upper), len(steps))
    op.gives(types_of(initial))
    op.maps(0, types_of(steps), types_of(initial))


@checks("reduce")
def _reduce(op: Checked) -> None:
    op.same_count("regions", len(op.regions), len(op.operands))
    for region, value in enumerate(op.operands):
        op.maps(region, [value.type] * 2, [value.type])


@checks("forall")
def _forall(op: Checked) -> None:
    lower, upper, steps, outputs = op.operand_groups()
    rank = len(op.known("staticUpperBound", upper))
    op.same_count("lower bounds", len(op.known("staticLowerBound", lower)), rank)
    op.same_count("steps", len(op.known("staticStep", steps)), rank)
    op.gives(types_of(outputs))
    body = op.block(0, [types.INDEX] * rank + list(types_of(outputs)))
    for write in Checked.of(body.operations[-1]).block(0).operations:
        if write.name == "tensor.parallel_insert_slice":
            is_shared = write.operands[1] in body.arguments[rank:]
            write.require(is_shared, "may only write to a shared output of its loop")
        else:
            write.require(not schema_if_read(write), "cannot stand in 'scf.forall.in_parallel'")
