"""Control flow: branches, loops and their summaries."""
