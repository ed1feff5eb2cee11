"""Looking for inputs: ones that tell the two sides apart, and ones that the source admits."""
