"""Meanings for two ops of an out-of-tree dialect. Load them with `--plugin`."""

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
