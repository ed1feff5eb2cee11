"""Reports, in each format."""
