"""A sort is one of these two, or the name of a float type."""

BOOL = "Bool"
INT = "Int"
