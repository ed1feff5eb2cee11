"""Which attributes belong to an op's definition. Any other one is discardable.

The tables hold the ops that have a built-in meaning, a row being `dialect ops: attributes;`.
"""

from attrs import evolve

from mlir_prove.ir.attributes import ArrayAttr, DialectAttr, UnitAttr
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax import UNREAD

_RELEASE_22 = """
    affine yield: ;
    affine if: condition;
    affine linearize_index: disjoint operandSegmentSizes static_basis;
    affine for: lowerBoundMap operandSegmentSizes step upperBoundMap;
    affine parallel: lowerBoundsGroups lowerBoundsMap reductions steps upperBoundsGroups
        upperBoundsMap;
    affine apply load max min store vector_load vector_store: map;
    affine delinearize_index: static_basis;
    arith addui_extended andi bitcast ceildivsi ceildivui extsi extui floordivsi fptosi fptoui
        index_cast index_castui maxsi maxui minsi minui mulsi_extended mului_extended ori remsi
        remui select sitofp uitofp xori: ;
    arith addf divf extf maximumf maxnumf minimumf minnumf mulf negf remf subf: fastmath;
    arith cmpf: fastmath predicate;
    arith truncf: fastmath roundingmode;
    arith divsi divui shrsi shrui: isExact;
    arith addi muli shli subi trunci: overflowFlags;
    arith cmpi: predicate;
    arith constant: value;
    bufferization clone dealloc_tensor: ;
    bufferization alloc_tensor: memory_space operandSegmentSizes;
    bufferization dealloc: operandSegmentSizes;
    bufferization to_buffer: read_only;
    bufferization materialize_in_destination to_tensor: restrict writable;
    builtin unrealized_conversion_cast: ;
    cf br: ;
    cf cond_br: branch_weights operandSegmentSizes;
    cf switch: case_operand_segments case_values operandSegmentSizes;
    cf assert: msg;
    func return: ;
    func call: arg_attrs callee no_inline res_attrs;
    func func: arg_attrs function_type no_inline res_attrs sym_name sym_visibility;
    index add and casts castu ceildivs ceildivu divs divu floordivs maxs maxu mins minu mul or
        rems remu shl shrs shru sizeof sub xor: ;
    index cmp: pred;
    index bool.constant constant: value;
    linalg map yield: ;
    linalg batch_matmul batch_reduce_matmul contract matmul: cast indexing_maps
        operandSegmentSizes;
    linalg copy: cast operandSegmentSizes;
    linalg conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d_nchw_fchw conv_2d_nchw_fchw_q
        conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc
        conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc
        conv_2d_nhwgc_gfhwc_q conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q
        depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm
        depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q
        depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q depthwise_conv_3d_ncdhw_cdhw
        depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm pooling_nchw_max
        pooling_nchw_sum pooling_ncw_max pooling_ncw_sum pooling_ndhwc_max pooling_ndhwc_min
        pooling_ndhwc_sum pooling_nhwc_max pooling_nhwc_max_unsigned pooling_nhwc_min
        pooling_nhwc_min_unsigned pooling_nhwc_sum pooling_nwc_max pooling_nwc_max_unsigned
        pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum: dilations operandSegmentSizes
        strides;
    linalg index: dim;
    linalg softmax: dimension;
    linalg broadcast reduce: dimensions;
    linalg generic: doc indexing_maps iterator_types library_call operandSegmentSizes;
    linalg elementwise: indexing_maps kind operandSegmentSizes;
    linalg pack: inner_dims_pos operandSegmentSizes outer_dims_perm static_inner_tiles;
    linalg unpack: inner_dims_pos outer_dims_perm static_inner_tiles;
    linalg abs add batch_matvec batch_mmt4d batch_vecmat ceil conv_1d conv_2d conv_3d div
        div_unsigned dot erf exp fill fill_rng_2d floor log matvec max min mmt4d mul negf powf
        quantized_batch_matmul quantized_matmul reciprocal round rsqrt select sqrt square sub
        tanh vecmat: operandSegmentSizes;
    linalg transpose: permutation;
    math absi ctlz ctpop cttz ipowi: ;
    math absf acos acosh asin asinh atan atan2 atanh cbrt ceil clampf copysign cos cosh erf erfc
        exp exp2 expm1 floor fma fpowi isfinite isinf isnan isnormal log log10 log1p log2 powf
        round roundeven rsqrt sin sincos sinh sqrt tan tanh trunc: fastmath;
    memref alloca_scope alloca_scope.return cast copy dealloc dim
        extract_aligned_pointer_as_index extract_strided_metadata memory_space_cast rank reshape
        view: ;
    memref assume_alignment realloc: alignment;
    memref global: alignment constant initial_value sym_name sym_visibility type;
    memref load store: alignment nontemporal;
    memref alloc alloca: alignment operandSegmentSizes;
    memref prefetch: isDataCache isWrite localityHint;
    memref atomic_rmw: kind;
    memref get_global: name;
    memref reinterpret_cast subview: operandSegmentSizes static_offsets static_sizes
        static_strides;
    memref transpose: permutation;
    memref collapse_shape: reassociation;
    memref expand_shape: reassociation static_output_shape;
    scf condition forall.in_parallel if reduce reduce.return while yield: ;
    scf index_switch: cases;
    scf forall: mapping operandSegmentSizes staticLowerBound staticStep staticUpperBound;
    scf execute_region: no_inline;
    scf parallel: operandSegmentSizes;
    scf for: unsignedCmp;
    tensor bitcast cast dim empty extract from_elements generate insert rank reshape splat
        yield: ;
    tensor concat: dim;
    tensor gather: gather_dims unique;
    tensor pad: nofold operandSegmentSizes static_high static_low;
    tensor extract_slice insert_slice parallel_insert_slice: operandSegmentSizes static_offsets
        static_sizes static_strides;
    tensor collapse_shape: reassociation;
    tensor expand_shape: reassociation static_output_shape;
    ub poison: value;
    vector broadcast create_mask fma from_elements mask shape_cast step to_elements vscale
        yield: ;
    vector maskedload maskedstore: alignment;
    vector load store: alignment nontemporal;
    vector reduction: fastmath kind;
    vector transfer_read transfer_write: in_bounds operandSegmentSizes permutation_map;
    vector contract: indexing_maps iterator_types kind;
    vector outerproduct: kind;
    vector multi_reduction: kind reduction_dims;
    vector shuffle: mask;
    vector constant_mask: mask_dim_sizes;
    vector extract_strided_slice: offsets sizes strides;
    vector insert_strided_slice: offsets strides;
    vector transpose: permutation;
    vector print: punctuation stringLiteral;
    vector extract insert: static_position;
"""

# Ops that release 22 does not have.
_OTHER_RELEASES = """
    linalg batch_matmul_transpose_a batch_matmul_transpose_b matmul_unsigned: operandSegmentSizes;
    linalg elemwise_binary elemwise_unary: cast fun operandSegmentSizes;
    linalg matmul_transpose_a matmul_transpose_b: cast operandSegmentSizes;
    memref construct_strided_metadata: operandSegmentSizes static_offsets static_sizes
        static_strides;
    vector extractelement insertelement: ;
"""

# These change an op's meaning although no definition lists them.
_NEVER_DISCARDED = (UNREAD, "linalg.memoized_indexing_maps")


def _table(text: str) -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for row in text.split(";")[:-1]:
        (dialect, *ops), names = map(str.split, row.split(":"))
        table |= {f"{dialect}.{op}": frozenset(names) for op in ops}
    return table


INHERENT = _table(_RELEASE_22 + _OTHER_RELEASES)


# The lowering of `func.call` hands these to `llvm.call`.
_OF_LLVM_CALLS = """
    CConv TailCallKind access_groups alias_scopes convergent fastmathFlags memory_effects no_unwind
    noalias_scopes op_bundle_sizes op_bundle_tags tbaa var_callee_type will_return
"""


def inherent_names(op: Operation) -> list[str]:
    """A property counts even if the table lacks it, since a later release may define it."""
    known = (
        (*INHERENT[op.name], *_OF_LLVM_CALLS.split())
        if op.name == "func.call"
        else INHERENT[op.name]
    )
    return [n for n in op.attributes if n in known or n in op.properties or n in _NEVER_DISCARDED]


def without_discardable(op: Operation) -> Operation:
    """Functions, and ops that the table lacks, keep all. What loses nothing is the same object."""
    regions = tuple(map(_region_without_discardable, op.regions))
    keeps_all = op.name == "func.func" or op.name not in INHERENT
    names = op.attributes if keeps_all else inherent_names(op)
    if regions == op.regions and len(names) == len(op.attributes):
        return op
    return evolve(op, attributes={name: op.attributes[name] for name in names}, regions=regions)


def _region_without_discardable(region: Region) -> Region:
    blocks = []
    for block in region.blocks:
        ops = tuple(map(without_discardable, block.operations))
        blocks.append(block if ops == block.operations else Block(block.arguments, ops))
    return region if tuple(blocks) == region.blocks else Region(tuple(blocks))


_UNITS = frozenset(
    ["constant", "isExact", "nonNeg", "read_only", "restrict", "unique", "unsignedCmp", "writable"]
)
_ENUMS = {"fastmath": "arith.fastmath", "overflowFlags": "arith.overflow"}


def is_of_its_kind(op: Operation, name: str) -> bool:
    """MLIR drops an inherent attribute of another kind than the op declares, or refuses it."""
    value = op.attributes[name]
    if name in _UNITS:
        return value == UnitAttr()
    parts = value.elements if isinstance(value, ArrayAttr) else (value,)
    names = {part.name for part in parts if isinstance(part, DialectAttr)}
    if name in _ENUMS:
        return names == {_ENUMS[name]}
    return {found.partition(".")[0] for found in names} <= {op.name.partition(".")[0]}
