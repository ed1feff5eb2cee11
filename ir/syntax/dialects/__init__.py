"""The custom forms of ops, a module for each dialect."""
