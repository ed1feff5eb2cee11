"""For each spec of a wrong-code bug that a run can show: an input, and what comes of it."""

from math import inf, nan
from typing import NamedTuple

from tests.judge.runner import PLAIN
from tests.semantics.execution.bug_specs import FAULT

# The target gives poison, which is some other number.
POISON = "poison"
OPTIMIZED = ("-O2", *PLAIN[1:])
UNFUSED = ("-O0", "--mattr=-avx512f,-fma,-fma4")
_MOST = float.fromhex("0x1.fffffep127")
_DENSE = (
    "--one-shot-bufferize='bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map'"
)


class Run(NamedTuple):
    """`right` and `wrong` are the first numbers in which the sides differ.

    `runs_source` is false where the source has no lowering without the bug. The rest is for
    `Execution.by_runner`.
    """

    arguments: list
    right: object
    wrong: object
    runs_source: bool = True
    first: str = ""
    codegen: tuple = PLAIN
    has_constants: bool = False


RUNS = {
    # arith, index, math and complex
    "wide-floor-division-adds-wrong-constant": Run([-1, 2], -1, 2**64 - 1, runs_source=False),
    "expanded-maximum-ignores-sign-of-zero": Run([0.0, -0.0], 0.0, -0.0),
    "wide-shift-by-zero-is-poison": Run([1, 0], 0, POISON),
    "merged-truncations-keep-nuw": Run([65537], 1, POISON, runs_source=False, codegen=OPTIMIZED),
    "truncated-shift-keeps-nsw": Run([-1], 1, POISON, codegen=OPTIMIZED),
    "addi-chain-keeps-nsw": Run([-100], 1, POISON, codegen=OPTIMIZED),
    "index-cast-round-trip-skips-truncation": Run([70000], 4464, 70000),
    "narrowed-shift-exceeds-width": Run([1, 32], 0, POISON),
    "narrowed-sum-keeps-nsw": Run([1], 128, POISON, codegen=OPTIMIZED),
    "unsigned-counter-has-signed-range": Run([0, 200], 1, 0),
    "range-narrowing-signed-max-of-unsigned-range": Run([200], 200, 5),
    "range-of-ceildivsi-negates-smallest": Run([], -64, 64),
    "index-difference-compared-with-zero": Run([1, 2], 1, 0),
    "index-ceildivs-fold-min-value": Run([], -(2**61), 2**61, runs_source=False),
    "index-ceildivs-overflows-in-unused-case": Run(
        [2**63 - 1, -1], 1 - 2**63, FAULT, runs_source=False
    ),
    "expanded-round-adds-a-half": Run([1.0], 0.0, 1.0),
    "expanded-ctlz-needs-power-of-two": Run([1], 2, 1),
    "math-expand-ceil-loses-negative-zero": Run([-0.75], -0.0, 0.0),
    "math-expand-powf-negative-base": Run([-2.0, 5.0], -32.0, nan),
    "complex-sum-cancels-difference": Run([1.0, 2.0**30], 0.0, 1.0, runs_source=False),
    "complex-sum-with-zero-keeps-sign": Run([-0.0], 0.0, -0.0, runs_source=False),
    "complex-log-of-exp-folded": Run([0.0, 5.0], -1.2831852436065674, 5.0, runs_source=False),
    # scf
    "carried-tensor-keeps-initial-shape": Run([[1, 2], 1, 3], 3, 2),
    "merged-ifs-branch-on-poison": Run([0, 1, 32], 0, 1, codegen=OPTIMIZED, has_constants=True),
    "for-narrow-bounds-taken-as-empty": Run([1], 16, 1),
    "while-move-if-down-duplicate-operand": Run([0, 1, 50], 3, 50),
    "index-switch-compares-low-half": Run(
        [2**32 + 1, 1, 2], 2, 1, first="--inline", has_constants=True
    ),
    "peeled-empty-loop-runs-once": Run([0, -1, 1], 0, 1),
    "first-trip-peeled-from-empty-loop": Run([0, 0, 1], 0, 1),
    "folded-range-wraps": Run([7, -63], 7, 0),
    "folded-range-has-negative-step": Run([7], -2, 7),
    "parallel-fusion-ignores-two-writes": Run([[0, 0, 0], 1, 2], 2, 1),
    "parallel-tiling-guard-scales-step-twice": Run([[0] * 14, 1], 1, 0),
    "parallel-tiling-guard-is-unsigned": Run([0, 1], 1, 0),
    "unroll-unsigned-loop-wrong-split": Run([0], 393, 408),
    "licm-hoists-remainder-by-zero": Run([0, 11, 0], 11, FAULT),
    # affine
    "affine-sum-mistaken-for-mod": Run([11, 4], 18, 3),
    "semi-affine-set-becomes-true": Run([-1, 1, 1, 2], 2, 1),
    "fusion-privatizes-unwritten-element": Run([[0, 0, 0, 1000], [0, 0], 1], 1001, POISON),
    "fusion-skips-effects-of-producer": Run([0, [0, 0], 5], 4, 2),
    "fusion-moves-fill-past-copy": Run([[11] * 3, 1], 121, 1),
    "fusion-repeats-update-in-place": Run([[1, 1, 1], [0, 0]], 2, 4),
    "scalrep-ignores-vector-width": Run([[0, 0], 1, [2, 3]], 3, 1),
    "dependence-takes-else-for-then": Run([[0, 0], [0, 0], 1, 2], 2, 1),
    "parallel-reduction-keeps-nsw": Run([[100, 100], -100], 0, POISON, codegen=OPTIMIZED),
    "coalesced-empty-loops-run": Run([0, -1, -1, 1], 0, 1),
    "coalesced-trip-count-wraps": Run([0, 1], 1, 0),
    "unrolled-empty-loop-runs-remainder": Run([0, -1, 1], 0, 1),
    "jammed-sums-each-take-initial-value": Run([[1, 2], 10], 13, 23),
    "affine-coalescing-forgets-carried-value": Run([[[0, 0]] * 2, 0, 1], 1, 0),
    "data-copy-overruns-buffer": Run(
        [[1, 2, 3, 4]], 3, FAULT, first="--lower-affine --generate-runtime-verification"
    ),
    "data-copy-writes-back-gaps": Run([[7] * 3, 1], 7, POISON),
    "data-copy-writes-back-unfilled-buffer": Run([[0] * 6, 1, 0], 1, POISON),
    "super-vectorize-ignores-stride": Run([[7] * 4, 1], 7, 1),
    "super-vectorize-writes-past-loop-end": Run([[7] * 4, 1], 7, 1),
    "affine-licm-hoists-store-from-empty-loop": Run([[10, 11, 12], 0, 99], 11, 99),
    "affine-tiling-breaks-dependence": Run([[[1, 2, 3, 4], [0] * 4, [0] * 4], 9], 4, 0),
    "tiling-misses-constant-negative-distance": Run([[[1, 2, 3], [0] * 3, [0] * 3]], 3, 0),
    "unroll-jam-breaks-diagonal-dependence": Run([[[1, 2, 3], [0] * 3, [0] * 3]], 3, 0),
    # tensor and linalg
    "extract-slice-sizes-change-axis": Run([[[[1, 2], [3, 4]]]], 3, 2, first=_DENSE),
    "insert-slice-casts-to-wrong-unit-axis": Run(
        [[[8, 9]], [[[0, 0]] * 2] * 2, 2], 0, POISON, first=_DENSE
    ),
    "generate-load-moved-past-store": Run([[1, 2, 3], 1, 50], 2, 50),
    "insert-pad-into-fill-ignores-stride": Run([[5, 6]], 0, 5),
    "pack-splat-drops-runtime-padding": Run([-1], -1, 7, runs_source=False),
    "result-extent-from-indexing-map": Run([[1], [1, 1], [0, 0]], 2, 3),
    "fuse-duplicates-side-effect": Run([[1, 2], [0, 0]], 1, 2),
    "specialize-matmul-drops-unsigned-cast": Run([[[200]], [[1]], [[0]]], 200, -56),
    "specialize-matmul-drops-negation": Run([[[1.0, 2.0]], [[3.0], [4.0]], [[100.0]]], 89.0, 111.0),
    "specialize-matmul-of-bits-changes-sum": Run([[[1]], [[1]], [[1]]], 0, 1),
    "specialize-matmul-drops-transpose": Run(
        [[[1, 2], [3, 4]], [[1, 0], [0, 1]], [[0, 0]] * 2], 3, 2
    ),
    # Bufferization and memref
    "bufferized-pad-runs-body-on-interior": Run([[1, 2]], 1, FAULT, runs_source=False),
    "bufferize-map-drops-outs-read": Run(
        [[1, 2, 3], [10, 20, 30]], 11, POISON, first="--linalg-generalize-named-ops"
    ),
    "bufferize-masked-write-skips-copy": Run([[1, 2, 3], [1, 0, 1], [10, 20, 30]], 20, POISON),
    "bufferize-row-write-skips-copy": Run([[[1, 2], [30, 40]], [5, 6]], 30, POISON),
    "bufferize-slice-update-leaks-across-iterations": Run([1, 2, 9], 1, 9, runs_source=False),
    "sparse-pipeline-hoists-written-buffer": Run([5, 0], 5, 10),
    "loop-hoisting-leaves-dealloc": Run([11], 33, FAULT),
    "stack-promotion-misses-indirect-dealloc": Run([1, 7], 7, FAULT),
    "stack-promotion-misses-transpose": Run([7], 7, POISON),
    "out-params-merges-two-allocs": Run([1, 1, 2], 1, 2),
    "reinterpret-cast-fold-ignores-offset-reset": Run(
        [{"buffer": [10, 11, 12, 13], "shape": [3], "offset": 1}, 1], 11, 12, runs_source=False
    ),
    "alias-fold-rank-reducing-subview-wrong-dim": Run(
        [[[[1, 2, 3], [4, 5, 6], [7, 8, 9]]], 2], 7, 3, runs_source=False
    ),
    "flatten-memref-drops-transfer-mask": Run(
        [[[0] * 4, [7] * 4], 1, [1, 2, 3, 4], [1, 0, 0, 1]], 7, 2
    ),
    "false-alignment-becomes-undefined": Run([2], 2, 0, first="--canonicalize", codegen=OPTIMIZED),
    # vector
    "one-lane-reduction-loses-mask": Run([[1], [0]], 0, 1),
    "unit-multi-reduction-selects-source": Run([[[1], [1]], [2, 2], [[0], [1]]], 2, 1),
    "overwrite-ignores-enclosing-mask": Run([[0, 0], [1, 1], [2, 2], [1, 0]], 1, 0),
    "hoisted-transfers-forget-padding": Run([[0], 1, [0]], 2, 4),
    "transfer-mask-bounds-wrong-axis": Run([[[1], [2]], 0, 9], 2, 9),
    "unpacked-mask-ignores-permutation": Run(
        [[[[1, 2]], [[3, 4]]], 0, [[1, 1], [0, 1]]], 0, 3, runs_source=False
    ),
    "masked-read-write-pair-folded-to-identity": Run(
        [[7] * 5, [1, 0, 1, 0, 1]], 0, 7, runs_source=False
    ),
    "lowered-mask-replaces-own-mask": Run(
        [[7, 7], [1, 1], [1, 1], [1, 0]], 7, 1, runs_source=False
    ),
    "cse-merges-masked-op-with-unmasked": Run([[1, 2], [1, 0]], 1, 3),
    "sliced-mask-bound-wraps": Run([-(2**63)], 0, 1),
    "addend-becomes-accumulator-of-any-kind": Run(
        [[[2]], [1], [5]],
        *(7, 5),
        first="--convert-vector-to-llvm=vector-contract-lowering=outerproduct",
    ),
    "shape-cast-of-broadcast-changes-axis": Run([[[1], [2], [3]]], 1, 2),
    "transfer-forwarding-ignores-column-write": Run([[[0] * 3] * 3, [1, 2, 3], [7, 8, 9]], 9, 1),
    "masked-maximum-has-wrong-neutral": Run(
        [[-5.0, -5.0], [1, 0]], -5.0, -(2.0**-149), runs_source=False
    ),
    "vector-fma-need-not-fuse": Run(
        [[4097.0], [4097.0], [-16785408.0]], 1.0, 0.0, runs_source=False, codegen=UNFUSED
    ),
    # TOSA
    "tosa-reduce-max-starts-finite": Run([[-inf, -inf]], -inf, -_MOST),
    "tosa-argmax-starts-finite": Run([[-inf, -_MOST]], 1, 0),
    "tosa-max-pool-starts-finite": Run([[[[[-inf]]]]], -inf, -_MOST),
    "tosa-resize-extrapolates-at-the-edge": Run([[[[[10], [0]], [[4], [0]]]]], 20, 26),
    "tosa-mul-by-zero-drops-nan": Run([[inf]], nan, 0.0),
    "tosa-double-negate-ignores-saturation": Run([[-128]], -127, -128),
    "tosa-full-clamp-keeps-nan": Run([[nan]], -inf, nan),
}
