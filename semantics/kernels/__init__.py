"""Arithmetic on NumPy arrays. It folds constants and evaluates terms, and knows of neither."""
