"""One module for each dialect, and one registered function for each op."""
