"""The dialects that have a schema, and the files of MLIR that define their ops."""

SOURCES = {
    "affine": "Dialect/Affine/IR/AffineOps.td",
    "arith": "Dialect/Arith/IR/ArithOps.td",
    "bufferization": "Dialect/Bufferization/IR/BufferizationOps.td",
    "builtin": "IR/BuiltinOps.td",
    "cf": "Dialect/ControlFlow/IR/ControlFlowOps.td",
    "complex": "Dialect/Complex/IR/ComplexOps.td",
    "func": "Dialect/Func/IR/FuncOps.td",
    "index": "Dialect/Index/IR/IndexOps.td",
    "linalg": "Dialect/Linalg/IR/LinalgOps.td LinalgStructuredOps.td LinalgRelayoutOps.td",
    "math": "Dialect/Math/IR/MathOps.td",
    "memref": "Dialect/MemRef/IR/MemRefOps.td",
    "scf": "Dialect/SCF/IR/SCFOps.td",
    "tensor": "Dialect/Tensor/IR/TensorOps.td",
    "ub": "Dialect/UB/IR/UBOps.td",
    "vector": "Dialect/Vector/IR/VectorOps.td",
    # A search for a trait stops at its first op, so the last dialects are seldom loaded for one.
    "tosa": "Dialect/Tosa/IR/TosaOps.td",
    "llvm": "Dialect/LLVMIR/LLVMOps.td LLVMIntrinsicOps.td",
}

DIALECTS = tuple(SOURCES)
