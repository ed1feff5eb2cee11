"""One module for each command: `configure(parser)`, and `run(arguments)` for the exit code."""
