"""Proofs lean on traits, so a new release of MLIR must not move one unseen."""

import pytest

from mlir_prove.ir.schema import DIALECTS, amendments, has_trait, op_names

OF_MLIR = {
    "Branch": """
        cf.br cf.cond_br cf.switch llvm.br llvm.cond_br llvm.indirectbr llvm.invoke llvm.switch
    """,
    "LoopLike": """
        affine.for affine.parallel scf.for scf.forall scf.parallel scf.while tosa.while_loop
    """,
    "MemorySpaceCast": "memref.memory_space_cast",
    "SelectLike": "arith.select llvm.select",
    "ShapedDim": "memref.dim tensor.dim",
    "SubsetInsertion": """
        bufferization.materialize_in_destination tensor.insert_slice tensor.parallel_insert_slice
    """,
    "ViewLike": """
        memref.assume_alignment memref.cast memref.collapse_shape memref.construct_strided_metadata
        memref.expand_shape memref.extract_strided_metadata memref.memory_space_cast
        memref.reinterpret_cast memref.reshape memref.subview memref.transpose memref.view
        vector.type_cast llvm.addrspacecast llvm.getelementptr
    """,
}


@pytest.mark.parametrize(("trait", "names"), (amendments.TRAITS | OF_MLIR).items())
def test_just_these_ops_have_the_trait(trait, names):
    found = {name for dialect in DIALECTS for name in op_names(dialect) if has_trait(name, trait)}
    assert found == set(names.split())


@pytest.mark.parametrize("name", ["scf.for", "acme.op"])
def test_a_misspelt_trait_is_an_error(name):
    with pytest.raises(KeyError, match="no op has the trait 'Looplike'"):
        has_trait(name, "Looplike")
