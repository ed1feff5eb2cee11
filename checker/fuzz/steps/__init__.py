"""The steps of the generator. Each adds one op, and what its operands need."""
