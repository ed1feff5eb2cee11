"""Memory: allocations, the views that describe them, and reading and writing."""
