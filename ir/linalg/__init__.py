"""Every structured linalg op as loops, indexing maps and a payload."""
