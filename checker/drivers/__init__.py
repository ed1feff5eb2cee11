"""Getting pairs of programs out of compilers and their test suites."""
