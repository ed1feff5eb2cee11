"""Meanings for ops of an out-of-tree dialect. Load them with `--plugin`."""

from mlir_prove import choose, compare, compute, elementwise, meaning, number


@meaning("acme.rotate")
def rotate(run, op, source, shift):
    """Moves each element of a 1-D tensor `shift` places forward, and the last ones to the front."""
    (length,), places = source.shape, run.index(shift)
    run.soft_fault_unless((places >= 0) & (places <= length), "the shift is out of range")

    def element(index):
        (i,) = index
        return choose(i < places, source[[i - places + length]], source[[i - places]])

    return run.tabulate(source.shape, element)


@elementwise("acme.relu")
def relu(run, op, x):
    """`x` where it is above zero, and zero elsewhere."""
    zero = number(0, x.type)
    return compute(run, "arith.select", compare(run, "sgt", x, zero), x, zero)


@elementwise("acme.leaky_relu")
def leaky_relu(run, op, x):
    """`x` where it is above zero, and elsewhere `x` times the float attribute `alpha`."""
    scaled = compute(run, "arith.mulf", x, run.attribute("alpha"))
    return compute(run, "arith.select", compare(run, "ogt", x, number(0, x.type)), x, scaled)


@meaning("acme.weigh")
def weigh(run, op, source):
    """Multiplies each element by its entry in the array attribute `weights`."""
    weights = run.attribute("weights")
    run.soft_fault_unless(source.shape[0].eq(weights.shape[0]), "there are not as many weights")
    return run.tabulate(source.shape, lambda i: compute(run, "arith.mulf", source[i], weights[i]))


@meaning("acme.row_sum")
def row_sum(run, op, matrix):
    """Adds up each row."""
    (rows, columns), zero = matrix.shape, number(0, op.results[0].type.element)

    def total(row):
        def step(column, so_far):
            return compute(run, "arith.addf", matrix[[*row, *column]], so_far)

        return run.reduce([columns], zero, step)

    return run.tabulate([rows], total)


@meaning("acme.exchange")
def exchange(run, op, value, buffer, position):
    """Stores `value` in a 1-D memref, and gives what was there."""
    index = [run.index(position)]
    old = run.load(buffer, index)
    run.store(value, buffer, index)
    return old


@meaning("acme.reverse")
def reverse(run, op, buffer):
    """Reverses a 1-D memref in place."""
    old, (length,) = run.load(buffer), buffer.shape
    run.store(run.tabulate([length], lambda i: old[[length - 1 - i[0]]]), buffer)


@meaning("test.use")
def use(run, op, *values):
    """Shows its operands to the outside, so it cannot be dropped, moved or handed others."""
    run.effect("use", *values)
