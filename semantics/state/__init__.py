"""What one run knows and has recorded. Nothing here runs an op."""
