"""Which of MLIR's passes suit each family of programs, and the options that they need.

A pass that is lossy by design, such as an approximation or a narrowing of types, is not here.
"""

import re

_GENERAL = """
    canonicalize canonicalize canonicalize cse sccp loop-invariant-code-motion control-flow-sink
    int-range-optimizations remove-dead-values
"""
_LINALG = """
    linalg-generalize-named-ops linalg-generalize-named-ops,linalg-specialize-generic-ops
    linalg-specialize-generic-ops linalg-morph-ops linalg-fold-unit-extent-dims
    linalg-inline-scalar-operands resolve-shaped-type-result-dims
"""
_TO_LLVM = "convert-arith-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts"

# Each word is a route: a pass, after those that prepare a program for it.
ROUTES = {
    "arith": f"""{_GENERAL}
        arith-expand arith-unsigned-when-equivalent arith-int-range-narrowing lower-affine
        affine-simplify-min-max
    """,
    "tensor": f"""{_GENERAL} {_LINALG}
        one-shot-bufferize one-shot-bufferize eliminate-empty-tensors,one-shot-bufferize
        one-shot-bufferize,buffer-deallocation-pipeline fold-tensor-subset-ops
        linalg-fuse-elementwise-ops linalg-generalize-named-ops,linalg-fuse-elementwise-ops
        linalg-fold-into-elementwise convert-elementwise-to-linalg convert-tensor-to-linalg
        loop-invariant-subset-hoisting scf-for-loop-canonicalization reify-result-shapes
        linalg-block-pack-matmul linalg-detensorize
    """,
    "memref": f"""{_GENERAL} {_LINALG}
        fold-memref-alias-ops expand-strided-metadata flatten-memref memref-expand
        normalize-memrefs mem2reg sroa buffer-hoisting buffer-loop-hoisting
        promote-buffers-to-stack optimize-allocation-liveness expand-realloc
        convert-linalg-to-loops convert-linalg-to-parallel-loops,scf-parallel-loop-fusion
        convert-linalg-to-affine-loops,affine-loop-fusion
        convert-linalg-to-affine-loops,affine-scalrep
    """,
    "loops": f"""{_GENERAL}
        scf-for-loop-canonicalization scf-for-loop-peeling scf-for-loop-range-folding
        scf-for-loop-specialization scf-for-to-while scf-forall-to-for scf-forall-to-parallel
        scf-parallel-for-to-nested-fors scf-parallel-loop-fusion scf-parallel-loop-specialization
        scf-parallel-loop-tiling convert-scf-to-cf convert-scf-to-cf,canonicalize
        convert-scf-to-cf,lift-cf-to-scf convert-scf-to-cf,mem2reg scf-for-to-while,canonicalize
        buffer-hoisting buffer-loop-hoisting optimize-allocation-liveness inline
        arith-unsigned-when-equivalent arith-int-range-narrowing
    """,
    "affine": """
        canonicalize canonicalize int-range-optimizations loop-invariant-code-motion lower-affine
        affine-loop-fusion affine-loop-fusion affine-loop-invariant-code-motion
        affine-loop-normalize affine-loop-tile affine-loop-unroll affine-loop-unroll-jam
        affine-loop-coalescing affine-parallelize affine-scalrep affine-simplify-structures
        affine-simplify-min-max affine-super-vectorize affine-data-copy-generate
        affine-expand-index-ops affine-expand-index-ops-as-affine affine-raise-from-memref
    """,
    "vector": f"""{_GENERAL} canonicalize canonicalize canonicalize
        lower-vector-mask lower-vector-multi-reduction convert-vector-to-scf
        lower-vector-to-from-elements-to-shuffle-tree fold-memref-alias-ops fold-tensor-subset-ops
        flatten-memref one-shot-bufferize loop-invariant-subset-hoisting arith-int-range-narrowing
    """,
    "tosa": """
        canonicalize canonicalize tosa-infer-shapes tosa-layerwise-constant-fold
        tosa-optional-decompositions tosa-reduce-transposes tosa-to-linalg tosa-to-linalg-named
        tosa-to-tensor tosa-to-scf tosa-to-linalg,tosa-to-arith
    """,
    "llvm": f"""
        convert-arith-to-llvm arith-expand,convert-arith-to-llvm convert-index-to-llvm
        convert-math-to-llvm convert-vector-to-llvm convert-vector-to-llvm convert-to-llvm
        finalize-memref-to-llvm expand-strided-metadata,lower-affine,finalize-memref-to-llvm
        finalize-memref-to-llvm,{_TO_LLVM} convert-scf-to-cf,convert-cf-to-llvm,{_TO_LLVM}
    """,
}

# The values that an option may take. An empty one leaves the option out.
VALUES = {
    "affine-data-copy-generate": "generate-dma=false fast-mem-space=0",
    "affine-loop-fusion": "compute-tolerance=||0|4",
    "affine-loop-tile": "tile-size=2|3|4",
    "affine-loop-unroll": "unroll-factor=2|3|4",
    "affine-loop-unroll-jam": "unroll-jam-factor=2|3",
    "affine-parallelize": "max-nested=||1",
    "affine-super-vectorize": "virtual-vector-size=2|4|2,2",
    "arith-int-range-narrowing": "int-bitwidths-supported=8|16|32|8,16,32",
    "convert-vector-to-llvm": "force-32bit-vector-indices=false",
    "convert-vector-to-scf": "target-rank=||0|1",
    "linalg-block-pack-matmul": "block-factors=2,2,2|2,3,1",
    "one-shot-bufferize": "bufferize-function-boundaries=|true allow-return-allocs-from-loops=true",
    "scf-parallel-loop-tiling": "parallel-loop-tile-sizes=2|3|2,3",
    "tosa-to-arith": "include-apply-rescale=true",
}

# Options that only analyse or print, that are lossy, or that need another machine or convention.
NEVER_DRAWN = re.compile(
    r"^(test|print|dump|enable)-|approximate|reassociate|annotate|alignment|memory-space"
    r"|type-conversion|check-parallel|bare-ptr|generic-functions|emit-deallocs|dynamic$"
)
