"""The custom forms that MLIR parses in C++, or that older releases spell in another way."""
