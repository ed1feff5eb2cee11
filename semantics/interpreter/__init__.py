"""Running ops, blocks and functions, by the table of meanings."""
