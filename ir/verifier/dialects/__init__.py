"""What MLIR verifies in C++, a module for each dialect. Importing one enters its checks."""
