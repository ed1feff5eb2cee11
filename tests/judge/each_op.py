"""Small programs around each op in turn, so that no dialect is left to chance."""

from functools import cache
from random import Random

from attrs import evolve

from mlir_prove.checker.fuzz.generate import program_with
from mlir_prove.checker.fuzz.makers import MAKERS
from mlir_prove.ir.attributes import DenseElements, DialectAttr
from mlir_prove.ir.linalg.structured import structured
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.types import MemRefType
from tests.judge import llvm_changes
from tests.judge.inputs import width
from tests.judge.lanes import is_checkable
from tests.judge.mutants import CHANGES, mutants
from tests.judge.trees import Edit, function_of, with_attribute, without_results

_FLAGS = ("overflowFlags", "isExact", "isDisjoint", "nonNeg")
_BLANK = ("tensor.empty", "bufferization.alloc_tensor", "memref.alloc", "memref.alloca")
_MOVING = (
    "tensor.",
    "memref.",
    "func.",
    "bufferization.",
    "vector.transfer_",
    "linalg.pack",
    "linalg.unpack",
)
_OF_LAYOUT = (".dim", ".rank", ".extract_aligned_pointer_as_index", ".extract_strided_metadata")
_MODES = [
    ("PROPAGATE", "IGNORE"),
    ("SINGLE_ROUND", "DOUBLE_ROUND", "INEXACT_ROUND"),
    ("NEAREST_NEIGHBOR", "BILINEAR"),
]


@cache
def _ops(is_tosa):
    """Shuffled, so that a few seeds reach most dialects."""
    names = [name for name in sorted(MAKERS) if name.startswith("tosa.") == is_tosa]
    return Random(0).sample(names, len(names))


def program(seed, is_tosa):
    """A module, and what its arguments are meant to be."""
    names, random = _ops(is_tosa), Random(f"op {seed}")
    while True:
        found = program_with(names[seed % len(names)], random, random.choice([0, 1, 1, 2]))
        if is_checkable(module := parse(found.text)) and not computes_on_junk(module):
            return without_results(module, _blank_results(module)), found.arguments


def computes_on_junk(module):
    """A product with 0, a minimum or a NaN hides junk, which then passes for a defined result."""
    junk = set()
    for op in module.walk():
        if op.name.endswith(".store"):
            junk.discard(op.operands[1])
        elif not junk.isdisjoint(_operands_read(op)):
            if not op.name.startswith(_MOVING):
                return True
            junk.update(op.results)
        elif op.name in _BLANK:
            junk.update(op.results)
        elif _is_structured(op):
            junk -= {
                value for value in structured(op).outputs if isinstance(value.type, MemRefType)
            }
    return False


def _is_structured(op):
    return op.name.startswith("linalg.") and bool(op.regions)


def _operands_read(op):
    if op.name in ("linalg.pack", "linalg.unpack", "linalg.softmax"):
        return op.operands[:1]
    if _is_structured(op):
        nest = structured(op)
        used = {
            value for inner in nest.body.operations for o in inner.walk() for value in o.operands
        }
        pairs = zip((*nest.inputs, *nest.outputs), nest.body.arguments, strict=False)
        return [operand for operand, argument in pairs if argument in used]
    return () if op.name.endswith(_OF_LAYOUT) else op.operands


def _blank_results(module):
    """A source that shows fresh memory has no one output."""
    blanks = {op.results[0] for op in module.walk() if op.name == "tensor.empty"}
    returned = function_of(module).body.operations[-1].operands
    return [place for place, value in enumerate(returned) if value in blanks]


def cousin(site):
    """Another op that the same step of the generator makes."""
    op = site.op
    if op.name in MAKERS and op.operands and op.results and not op.regions:
        others = [name for name in MAKERS if MAKERS[name] is MAKERS[op.name] and name != op.name]
        kept = {name: value for name, value in op.attributes.items() if name not in _FLAGS}
        yield from (Edit({op: [evolve(op, name=name, attributes=kept)]}) for name in others)


def element(site):
    """Another number in a constant."""
    for name, old in site.op.attributes.items():
        if isinstance(old, DenseElements):
            size = -(-width(old.type.element) // 8)
            for place in range(0, len(old.data), size):
                for flip in (1, 2) if width(old.type.element) > 1 else (1,):
                    data = bytearray(old.data)
                    data[place] ^= flip
                    new = evolve(old, data=bytes(data))
                    yield Edit({site.op: [with_attribute(site.op, name, new)]})


def mode(site):
    for name, old in site.op.attributes.items():
        for modes in _MODES if isinstance(old, DialectAttr) else ():
            for other in [word for word in modes if word != old.body] * (old.body in modes):
                yield Edit({site.op: [with_attribute(site.op, name, evolve(old, body=other))]})


_CHANGES = CHANGES | {cousin: 6, element: 3, mode: 6, llvm_changes.flag: 3}


def mutants_of(source, random, count):
    return mutants(source, random, count, _CHANGES)
