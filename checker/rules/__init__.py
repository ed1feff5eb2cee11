"""Rule files: rewrites that are generic in rank and element type. See docs/rule-language.md."""
