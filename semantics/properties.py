"""The properties that the built-in ops have in releases 17 to 22.

A property is part of its op's meaning, so one that a later release adds cannot be ignored.
"""

_NAMES = """
    alignment arg_attrs branch_weights callee case_operand_segments case_values cases cast
    condition constant dilations dim dimension dimensions disjoint doc fastmath fun
    function_type gather_dims in_bounds indexing_maps initial_value inner_dims_pos isDataCache
    isExact isWrite iterator_types kind library_call localityHint lowerBoundMap
    lowerBoundsGroups lowerBoundsMap map mapping mask mask_dim_sizes memory_space msg name
    no_inline nofold nonNeg nontemporal offsets operandSegmentSizes outer_dims_perm
    overflowFlags permutation permutation_map pred predicate punctuation read_only reassociation
    reduction_dims reductions res_attrs restrict roundingmode sizes static_basis static_high
    static_inner_tiles static_low static_offsets static_output_shape static_position
    static_sizes static_strides staticLowerBound staticStep staticUpperBound step steps strides
    stringLiteral sym_name sym_visibility type unique unsignedCmp upperBoundMap
    upperBoundsGroups upperBoundsMap value writable
"""

KNOWN_PROPERTIES = frozenset(_NAMES.split())
