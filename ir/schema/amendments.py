"""What release 22's definitions do not say, in the form of the generated files.

An entry replaces the facts that it gives, and adds to an op's attributes. `like` starts from
another op of the dialect.
"""

from typing import Any

Table = dict[str, dict[str, dict[str, Any]]]

_PURE = {"effects": [], "traits": "AlwaysSpeculatable MemoryEffect NoMemoryEffect Pure"}
_CAST = {"kind": "enum", "enum": "TypeFn", "optional": True, "default": "cast_signed"}
_ALIGNMENT = {"kind": "integer", "type": "i64", "optional": True}
_POWER_OF_TWO = {"minimum": 1, "power_of_two": True}
_MASKED = {"base": "ranked_memref", "indices*": "index", "mask": "vector & element(exactly('i1'))"}
_DMA = {"operands": {"operands*": "any"}, "traits": "Verifier"}
_MAP = {"kind": "affine_map"}
_POSITION = "`[` ($position^ `:` type($position))? `]` attr-dict"
_SHAPE = "named('!tosa.shape')"
_RESIZING = ("scale", "offset", "border")
_EXPANSION = {
    # Before release 19 the sizes were inferred.
    "attributes": {"static_output_shape": {"kind": "integers", "type": "i64", "optional": True}},
    "format": "$src $reassociation"
    " (`output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)^)?"
    " attr-dict `:` type($src) `into` type($result)",
}

# Ops that release 22 lacks. One that was merely renamed needs no entry.
REMOVED: Table = {
    "bufferization": {
        "copy_tensor": {
            "operands": {"source": "tensor", "dest": "tensor"},
            "results": {"result": "tensor"},
            "matches": [["type", "source", "dest", "result"]],
            "format": "$source `,` $dest attr-dict `:` type($source)",
            "traits": "",
        },
    },
    "linalg": {
        "batch_matmul_transpose_a batch_matmul_transpose_b matmul_unsigned": {"like": "matvec"},
        "matmul_transpose_a matmul_transpose_b": {"like": "matvec", "attributes": {"cast": _CAST}},
        "elemwise_binary elemwise_unary": {
            "like": "copy",
            "attributes": {"fun": {"kind": "dialect", "optional": True}},
        },
    },
    "memref": {
        "construct_strided_metadata": {
            "like": "reinterpret_cast",
            "format": "`base` `` `:` $source `,`"
            " `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `,`"
            " `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `,`"
            " `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)"
            " attr-dict `:` type($source) `->` type($result)",
        },
        "tensor_store": {
            "operands": {"tensor": "tensor", "memref": "memref"},
            "derives": [["tensor", "memref", "tensor"]],
            "format": "$tensor `,` $memref attr-dict `:` type($memref)",
            "effects": [["write", "memref"]],
            "traits": "MemoryEffect",
        },
    },
    "vector": {
        "extractelement": {
            "operands": {"vector": "vector", "position?": "signless | index"},
            "results": {"result": "any"},
            "derives": [["element", "vector", "result"]],
            "format": f"$vector {_POSITION} `:` type($vector)",
            **_PURE,
        },
        "insertelement": {
            "operands": {"source": "any", "dest": "vector", "position?": "signless | index"},
            "results": {"result": "vector"},
            "derives": [["element", "dest", "source"], ["same", "dest", "result"]],
            "format": f"$source `,` $dest {_POSITION} `:` type($dest)",
            **_PURE,
        },
        "splat": {
            "operands": {"input": "any"},
            "results": {"aggregate": "vector"},
            "derives": [["element", "aggregate", "input"]],
            "format": "$input attr-dict `:` type($aggregate)",
            **_PURE,
        },
    },
}

# What an older release allows too, and the formats, types and parents that MLIR leaves to C++.
CHANGED: Table = {
    "affine": {
        # These two are defined in C++ alone.
        "dma_start": _DMA | {"attributes": dict.fromkeys(["src_map", "dst_map", "tag_map"], _MAP)},
        "dma_wait": _DMA | {"attributes": {"tag_map": _MAP}},
        "yield": {"parents": ["affine.for", "affine.if", "affine.parallel"]},
    },
    "bufferization": {
        "alloc_tensor": {
            "results": {"result": "ranked_tensor"},
            "derives": [["same", "result", "copy"]],
            "format": "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)?"
            " (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)",
        },
        "dealloc": {
            "derives": [
                ["condition", "memrefs", "conditions"],
                ["condition", "retained", "updatedConditions"],
            ]
        },
    },
    "func": {"func": {"parents": ["builtin.module"]}},
    "index": {"bool.constant": {"matches": [["type", "result", "value"]]}},
    "linalg": {
        # Releases 19 and 20 have two numbers in place of `fmr`, so the custom form stays unread.
        "winograd_filter_transform winograd_input_transform winograd_output_transform": {
            "attributes": {"fmr": {"kind": "enum", "enum": "WinogradConv2DFmr", "optional": True}},
            "format": "",
        },
        "index": {"parent_trait": "LinalgOp"},
        "yield": {
            "parent_trait": "LinalgOp",
            "format": "($values^)? attr-dict (`:` type($values)^)?",
        },
    },
    "llvm": {
        "alloca": {
            "format": "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict"
            " `:` functional-type(operands, results)"
        },
        "fcmp icmp": {
            "derives": [["boolean", "lhs", "res"]],
            "format": "$predicate $lhs `,` $rhs attr-dict `:` type($lhs)",
        },
    },
    "memref": {
        "alloc alloca realloc": {"attributes": {"alignment": _ALIGNMENT | {"minimum": 0}}},
        # It has a result from release 21 on.
        "assume_alignment": {
            "results": {"result?": "ranked_memref"},
            "attributes": {"alignment": {"kind": "integer", "type": "i32", **_POWER_OF_TWO}},
            "matches": [["type", "memref", "result"]],
        },
        "distinct_objects": {"derives": [["same", "operands", "results"]]},
        "expand_shape": _EXPANSION,
        "generic_atomic_rmw": {
            "format": "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict"
        },
        "global": {"attributes": {"alignment": _ALIGNMENT}, "parents": ["builtin.module"]},
    },
    "scf": {
        "forall.in_parallel": {"format": "$region attr-dict"},
        "reduce": {"terminator": "scf.reduce.return"},
    },
    "tensor": {
        "expand_shape": _EXPANSION,
        "parallel_insert_slice": {"parents": ["scf.forall.in_parallel"]},
    },
    "tosa": {
        # Its definition calls the length of a shape a rank.
        "resize": {"operands": {"input": "tensor", **dict.fromkeys(_RESIZING, _SHAPE)}},
        "variable": {"format": ""},
    },
    "ub": {"poison": {"attributes": {"value": {"kind": "any", "default": "ub.poison"}}}},
    "vector": {
        # Release 19 allows scalable vectors in these three.
        "compressstore": {"operands": _MASKED | {"valueToStore": "vector & min_rank(1)"}},
        "expandload": {"operands": _MASKED | {"pass_thru": "vector & min_rank(1)"}},
        "from_elements": {"results": {"dest": "vector"}},
        "print": {"operands": {"source?": "any"}},
    },
}

# Traits that MLIR attaches in C++ or has no name for, and the ops that gain them.
TRAITS = {
    # Its iterations have no order.
    "Unordered": "affine.parallel scf.forall scf.parallel",
    # It may repeat, and no bound says how often.
    "Uncounted": "cf.cond_br cf.switch llvm.cond_br llvm.switch scf.while tosa.while_loop",
    # A loop whose last operands, last block arguments and results share their buffers.
    "TiedInits": "affine.for scf.for scf.forall",
    # It runs at most one of its regions.
    "Conditional": "affine.if scf.if scf.index_switch",
    # Bufferization gives its results the buffers that its regions yield.
    "ForwardsYield": "scf.execute_region scf.if scf.index_switch vector.mask",
    # It has an effect even with no memref in sight.
    "ActsWithoutMemRef": """
        bufferization.dealloc_tensor cf.assert func.call llvm.call tosa.variable_read
        tosa.variable_write vector.print llvm.alloca llvm.atomicrmw llvm.cmpxchg llvm.intr.assume
        llvm.intr.masked.compressstore llvm.intr.masked.expandload llvm.intr.masked.gather
        llvm.intr.masked.load llvm.intr.masked.scatter llvm.intr.masked.store llvm.intr.memcpy
        llvm.intr.stackrestore llvm.intr.stacksave llvm.load llvm.store llvm.unreachable
    """,
    # It shows the bits of a value as another type.
    "Bitcast": "arith.bitcast complex.bitcast llvm.bitcast tensor.bitcast vector.bitcast",
    # Its second operand is the destination, which it updates.
    "UpdatesDestination": """
        bufferization.materialize_in_destination linalg.pack linalg.softmax linalg.unpack
        tensor.insert tensor.insert_slice tensor.parallel_insert_slice vector.transfer_write
    """,
    "SubsetInsertion": "tensor.insert_slice tensor.parallel_insert_slice",
    # It makes a tensor that has no contents, unless it has a `copy` operand.
    "NewTensor": "bufferization.alloc_tensor tensor.empty",
    # It takes only the shape of a tensor.
    "TensorShapeOnly": "tensor.dim tensor.rank",
    # Its result always lies in the buffer of its first operand, a tensor.
    "TensorView": "tensor.cast tensor.collapse_shape tensor.expand_shape tensor.extract_slice",
    # It gives all of a tensor another shape.
    "TensorReshape": "tensor.collapse_shape tensor.expand_shape tensor.reshape",
    "ViewLike": "memref.transpose",
    # Its result is all of its operand's buffer, with the same indices.
    "SameBuffer": """
        bufferization.to_buffer bufferization.to_tensor memref.assume_alignment memref.cast
    """,
    # It gives a buffer that owes nothing to an operand.
    "OwnBuffer": "memref.alloc memref.alloca memref.get_global",
    # It gives a view that may lie anywhere in its operand's allocation.
    "Reinterprets": """
        memref.construct_strided_metadata memref.extract_strided_metadata memref.reinterpret_cast
        memref.view
    """,
    # It can tell whether two memrefs share an allocation, without a write to either.
    "ComparesPointers": "bufferization.dealloc memref.extract_aligned_pointer_as_index",
    "ShowsAddress": "memref.extract_aligned_pointer_as_index",
}

# The words of release 17, by enum.
OLD_CASES = {
    "AtomicRMWKind": {"maxf": "maximumf", "minf": "minimumf"},
    "CombiningKind": {"maxf": "maximumf", "minf": "minimumf"},
}
