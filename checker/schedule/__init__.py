"""From a pair to a verdict: steps gather evidence, and one function weighs it."""
