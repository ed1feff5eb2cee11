"""Random small loops over scalars, a tensor and a buffer, with bounds that are arguments."""

from tests.semantics.notation import function

LENGTH = 6
TENSOR, BUFFER = f"tensor<{LENGTH}xi8>", f"memref<{LENGTH}xi8>"
SCALARS = {"%n": "index", "%k": "index", "%x": "i8", "%c": "i1"}

_CARRIED = f"i8, i8, {TENSOR}"
_COMBINERS = ["addi", "addi", "addi", "subi", "muli", "xori", "maxsi", "minsi", "maxui", "ori"]


class _Writer:
    """A state is the names of two numbers and a tensor. `counters` are the loops around a line."""

    def __init__(self, random):
        self.random, self.lines, self.count = random, [], 0
        # Loops that do one kind of thing are the ones that get closed forms.
        self.statements = random.sample(
            [self.update, self.update, self.insert, self.store, self.slide], random.randint(1, 2)
        )

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def let(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def apply(self, expression, counters):
        operands = ", ".join(self.random.choice(counters[-2:]) for _ in range(2))
        return self.let(f"affine.apply affine_map<(i, j) -> ({expression})>({operands})")

    def position(self, counters):
        plain = ["i", "i", "i", "i", "i + 1", "5 - i", "i * 2", "i + j", "i * 2 + j", "2"]
        divided = ["i floordiv 2", "i mod 3", "(i * 5 + 1) mod 6", "(i + j) mod 6"]
        return self.apply(self.random.choice(plain + divided), counters)

    def condition(self, state, counters):
        predicate = self.random.choice(["eq", "ne", "slt", "sge"])
        choice = self.random.randrange(4)
        if choice == 0:
            return "%c"
        if choice == 1:
            return self.let(f"arith.cmpi {predicate}, {self.number(state, counters)}, %x : i8")
        return self.let(f"arith.cmpi {predicate}, {self.position(counters)}, %k : index")

    def number(self, state, counters):
        return self.random.choice(
            [
                lambda: self.random.choice(["%x", "3_i8"]),
                lambda: self.random.choice(state[:2]),
                lambda: self.let(f"arith.index_cast {self.position(counters)} : index to i8"),
                lambda: self.let(f"tensor.extract %t[{self.position(counters)}] : {TENSOR}"),
                lambda: self.let(f"tensor.extract %t[{self.position(counters)}] : {TENSOR}"),
                lambda: self.let(
                    f"tensor.extract {state[2]}[{self.position(counters)}] : {TENSOR}"
                ),
                lambda: self.let(f"memref.load %m[{self.position(counters)}] : {BUFFER}"),
            ]
        )()

    def combined(self, old, state, counters):
        new = self.number(state, counters)
        if self.random.random() < 0.25:
            return new
        return self.let(f"arith.{self.random.choice(_COMBINERS)} {old}, {new} : i8")

    def update(self, state, counters):
        which = self.random.choice([0, 0, 1])
        return [*state[:which], self.combined(state[which], state, counters), *state[which + 1 :]]

    def insert(self, state, counters):
        place = f"{state[2]}[{self.position(counters)}] : {TENSOR}"
        new = self.combined(self.let(f"tensor.extract {place}"), state, counters)
        return [*state[:2], self.let(f"tensor.insert {new} into {place}")]

    def store(self, state, counters):
        place = f"%m[{self.position(counters)}] : {BUFFER}"
        new = self.combined(self.let(f"memref.load {place}"), state, counters)
        self.lines.append(f"memref.store {new}, {place}")
        return state

    def slide(self, state, counters):
        size, part = self.apply("i mod 2 + 1", counters), "tensor<?xi8>"
        size = self.random.choice([size, "1_index", "2_index"])
        source, stride = self.random.choice(["%t", state[2]]), self.random.choice([1, 1, 3])
        first, second = [f"[{self.position(counters)}][{size}][{stride}]" for _ in range(2)]
        piece = self.let(f"tensor.extract_slice {source}{first} : {TENSOR} to {part}")
        text = f"tensor.insert_slice {piece} into {state[2]}{second} : {part} into {TENSOR}"
        return [*state[:2], self.let(text)]

    def opened(self, text):
        results = [self.name() for _ in range(3)]
        self.lines.append(f"{', '.join(results)} = {text} -> ({_CARRIED}) {{")
        return results

    def close(self, state):
        self.lines.append(f"scf.yield {', '.join(state)} : {_CARRIED} }}")

    def branch(self, state, counters):
        results = self.opened(f"scf.if {self.condition(state, counters)}")
        self.close(self.random.choice(self.statements)(state, counters))
        self.lines.append("else {")
        self.close(state)
        return results

    def loop(self, state, counters, step=1):
        pick = self.random.choice
        bounds = [("0_index", "%n"), ("0_index", "%n"), ("%k", "%n"), ("0_index", "3_index")]
        if counters:
            size = step + pick([0, 0, 0, 1])
            tile = f"affine.min affine_map<(i)[n] -> (i + {size}, n)>({counters[-1]})[%n]"
            bounds += [(counters[-1], self.let(tile))] * 4 + [("0_index", counters[-1])]
        (lower, upper), step = pick(bounds), pick([1, 1, 1, 2] if counters else [1, 1, 2, 3])
        counter, *inner = [self.name() for _ in range(4)]
        carried = ", ".join(f"{new} = {old}" for new, old in zip(inner, state, strict=True))
        header = f"scf.for {counter} = {lower} to {upper} step {step}_index iter_args({carried})"
        results, counters = self.opened(header), [*counters, counter]
        if len(counters) < 2 and self.random.random() < 0.4:
            inner = self.loop(inner, counters, step)
        else:
            counters = pick([counters, counters[-1:]])
            for _ in range(pick([1, 1, 2])):
                inner = pick([*self.statements * 2, self.branch])(inner, counters)
        self.close(inner)
        return results


def random_loop(random):
    writer = _Writer(random)
    writer.lines += [
        f"%m = memref.alloc() : {BUFFER}",
        f"bufferization.materialize_in_destination %u in writable %m : ({TENSOR}, {BUFFER}) -> ()",
    ]
    state = writer.loop(["%x", "1_i8", "%u"], [])
    first, second = [writer.let(f"tensor.splat {name} : tensor<1xi8>") for name in state[:2]]
    parts = [
        first,
        second,
        state[2],
        writer.let(f"bufferization.to_tensor %m : {BUFFER} to {TENSOR}"),
    ]
    whole = f"tensor<{2 + 2 * LENGTH}xi8>"
    types = f"(tensor<1xi8>, tensor<1xi8>, {TENSOR}, {TENSOR}) -> {whole}"
    writer.lines.append(f"%r = tensor.concat dim(0) {', '.join(parts)} : {types}")
    scalars = "".join(f"{name}: {type}, " for name, type in SCALARS.items())
    return function(f"({scalars}%t: {TENSOR}, %u: {TENSOR}) -> {whole}", "\n".join(writer.lines))
