"""Memory and values as the LLVM dialect sees them: by pointers, bytes and descriptors."""
