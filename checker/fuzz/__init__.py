"""Looking for miscompilations with generated programs."""
