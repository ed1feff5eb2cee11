"""The ways in which a run can model a function. Each is sound; they differ in what they show."""

from typing import Literal

from attrs import frozen

# How the source settles what MLIR leaves open. It may settle it in any way that suits the proof.
# `exact` is `paired`, but makes no use of fastmath. `folded` makes none on constants.
Choices = Literal["paired", "folded", "exact", "merged", "plain", "first", "second", "negative"]


@frozen
class Modelling:
    """
    `flat`: memory goes by address, not by coordinates, and loops over it are not summarised.
    `aliasing`: arguments and globals of one element type share a heap.
    `addresses`: a side reinterprets a buffer, so arguments go by address and have bounds.
    `unroll`: a loop with a constant trip count up to this is unrolled.
    `bound`: if not 0, any other loop is unrolled this far, and longer runs are left out.
    `finds_counters`: a `while` loop or a cycle of blocks that has a counter runs as a `for` loop.
    `leaks`: live allocations are counted.
    `clean_inputs`, `non_empty`, `outs_fully_written`: what the user lets us assume.
    `stops`: one of the effects does not return.
    `lenient`: the run may lean on the assumptions of `Narrowing`, which the verdict then names.
    `reassociates`: an unordered float sum or product is taken in the reference order.
    `frees_tensors`: a side has `dealloc_tensor`, so tensors have lifetimes.
    `packs`: the target has packed the source's memrefs of parts of bytes.
    `has_llvm`: a side has ops of the LLVM dialect, in which `index` is a plain integer.
    `source_has_pointers`: the source has LLVM's pointers, so the target must be modelled alike.
    `only_pointers`: it has no op on memrefs left either.
    `source_loads_rows`: the source has a `vector.load`, which may read past the end.
    `shows_nan_bits`: a lowered target may tell NaNs apart, so the source must keep them alike.
    `fresh_results`: the results of external functions that stand for tensors, and alias nothing.
    `kept_functions`: the complex functions that the target has, which the source must match.
    `departures`: the ways in which ops take another of the results that they may give.
    """

    flat: bool = False
    aliasing: bool = False
    addresses: bool = False
    unroll: int = 1
    bound: int = 0
    finds_counters: bool = True
    leaks: bool = False
    choices: Choices = "paired"
    clean_inputs: bool = False
    non_empty: bool = False
    outs_fully_written: bool = False
    stops: bool = False
    lenient: bool = False
    reassociates: bool = False
    strict_float: bool = False
    frees_tensors: bool = False
    packs: bool = False
    has_llvm: bool = False
    source_has_pointers: bool = False
    only_pointers: bool = False
    source_loads_rows: bool = False
    shows_nan_bits: bool = False
    fresh_results: frozenset[str] = frozenset()
    kept_functions: frozenset[str] = frozenset()
    departures: frozenset[str] = frozenset()
