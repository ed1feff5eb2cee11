"""Finding the precondition that a refuted spec lacks."""
