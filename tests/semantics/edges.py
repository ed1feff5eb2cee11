"""Random numbers that favour the edges of their type."""

import math

from mlir_prove.ir.floats import FORMATS


def edge_integer(random, lo, hi):
    power = random.choice([-1, 1]) << random.randrange(max(hi, -lo, 1).bit_length())
    near = [lo, lo + 1, hi - 1, hi, -1, 0, 1, 2, random.randint(-9, 9), power, power - 1]
    return min(max(random.choice([*near, *[random.randint(lo, hi)] * 4]), lo), hi)


def edge_float_bits(random, sort):
    """Any NaN is the quiet one, since a signalling NaN has no fixed meaning in `maxnumf`."""
    layout = FORMATS[sort]
    top = (layout.encode(math.inf) - 1) % (1 << layout.width - 1)
    special = [0.0, 0.0, 1.0, 0.5, 1.5, 2.5, math.inf, math.nan, 2.0 ** random.choice([7, 31, 63])]
    bits = random.choice(
        [
            *[layout.encode(random.choice(special))] * 3,
            layout.encode(random.choice(special[2:6])) + random.choice([-1, 1]),
            random.choice([1, top, 1 << layout.mantissa_bits, (1 << layout.mantissa_bits) - 1]),
            layout.encode(random.uniform(0, 1)),
            layout.encode(random.uniform(0, 9)),
            random.getrandbits(layout.width),
        ]
    )
    bits ^= random.getrandbits(1) << layout.width - 1
    return layout.encode(math.nan) if math.isnan(layout.decode(bits)) else bits
