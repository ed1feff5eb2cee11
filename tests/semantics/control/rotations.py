"""Random small loops that swap, replace and free the buffers they carry, and resize a tensor."""

from tests.semantics.control.loops import BUFFER, LENGTH, SCALARS, TENSOR
from tests.semantics.notation import function

VIEW = "memref<2xi8, strided<[1], offset: ?>>"
_CARRIED = f"{VIEW}, {VIEW}, tensor<?xi8>, i1"


class _Writer:
    """A state is the names of two views, a tensor and a flag."""

    def __init__(self, random):
        self.pick, self.random, self.lines, self.count = random.choice, random, [], 0
        self.outer = []

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def let(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def window(self, offset):
        place = self.let(f"arith.constant {offset} : index")
        return self.let(f"memref.subview %m[{place}] [2] [1] : {BUFFER} to {VIEW}")

    def copy(self, view):
        new = self.let("memref.alloc() : memref<2xi8>")
        self.lines.append(f"memref.copy {view}, {new} : {VIEW} to memref<2xi8>")
        return self.let(f"memref.cast {new} : memref<2xi8> to {VIEW}")

    def either(self, condition, views):
        then, otherwise = [f"{{ scf.yield {self.pick(views)} : {VIEW} }}" for _ in range(2)]
        return self.let(f"scf.if {condition} -> ({VIEW}) {then} else {otherwise}")

    def element(self, views):
        return f"{self.pick(views)}[{self.random.randrange(2)}_index] : {VIEW}"

    def update(self, views):
        old, other = [self.let(f"memref.load {self.element(views)}") for _ in range(2)]
        new = self.let(f"arith.{self.pick(['addi', 'subi'])} {old}, {other} : i8")
        self.lines.append(f"memref.store {new}, {self.element(views)}")
        return new

    def trip(self, state, counter):
        views, (tensor, flag) = [*state[:2] * 2, self.pick(self.outer)], state[2:]
        late = self.let(f"arith.cmpi eq, {counter}, %k : index")
        number = self.update(views)
        if self.random.random() < 0.5:
            views += [self.copy(self.pick(views))] * 3
            self.update(views)
        if self.random.random() < 0.3:
            views += [self.either(self.pick([late, flag]), views)] * 3
        if self.random.random() < 0.2:
            freed = f"memref.dealloc {self.pick(state[:2])} : {VIEW}"
            self.lines.append(f"scf.if {self.pick([late, flag])} {{ {freed} }}")
        if self.random.random() < 0.4:
            one = self.let(f"tensor.splat {number} : tensor<1xi8>")
            types = "(tensor<1xi8>, tensor<?xi8>) -> tensor<?xi8>"
            tensor = self.let(f"tensor.concat dim(0) {one}, {tensor} : {types}")
        return [self.pick(views), self.pick(views), tensor, self.pick([flag, late, "%true"])]

    def loop(self, state, is_outermost):
        counter, *inner = [self.name() for _ in range(5)]
        results = [self.name() for _ in state]
        carried = ", ".join(f"{new} = {old}" for new, old in zip(inner, state, strict=True))
        header = f"scf.for {counter} = 0_index to {'%n' if is_outermost else '%k'} step 1_index"
        self.lines.append(
            f"{', '.join(results)} = {header} iter_args({carried}) -> ({_CARRIED}) {{"
        )
        is_nest = is_outermost and self.random.random() < 0.15
        inner = self.loop(inner, False) if is_nest else self.trip(inner, counter)
        self.lines.append(f"scf.yield {', '.join(inner)} : {_CARRIED} }}")
        return results


def random_rotation(random):
    """It has the arguments of `random_loop`."""
    writer = _Writer(random)
    writer.lines += [
        "%true = arith.constant true",
        "%false = arith.constant false",
        f"%m = memref.alloc() : {BUFFER}",
        f"bufferization.materialize_in_destination %u in writable %m : ({TENSOR}, {BUFFER}) -> ()",
        f"%d = tensor.cast %t : {TENSOR} to tensor<?xi8>",
    ]
    windows = [writer.window(offset) for offset in (0, 1, 4)]
    writer.outer += [*windows, *map(writer.copy, windows[::2])]
    writer.outer.append(writer.either("%c", writer.outer))
    state = writer.loop([*random.choices(writer.outer, k=2), "%d", "%false"], True)
    views = [*state[:2], random.choice(writer.outer)]
    writer.update(views)
    parts = [writer.let(f"memref.load {writer.element([view])}") for view in views]
    parts += [
        writer.let(f"tensor.extract {state[2]}[{at}] : tensor<?xi8>") for at in ("%k", "5_index")
    ]
    parts.append(writer.let(f"arith.extui {state[3]} : i1 to i8"))
    writer.lines.append(f"%r = tensor.from_elements {', '.join(parts)} : tensor<{LENGTH}xi8>")
    scalars = "".join(f"{name}: {type}, " for name, type in SCALARS.items())
    return function(f"({scalars}%t: {TENSOR}, %u: {TENSOR}) -> {TENSOR}", "\n".join(writer.lines))
