"""Code in the LLVM dialect: its types, and the shapes that MLIR's lowerings give it."""
