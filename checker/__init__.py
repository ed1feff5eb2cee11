"""Questions about rewrites, and their answers."""
