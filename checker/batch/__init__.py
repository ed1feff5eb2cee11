"""Running many checks at once, so that one that hangs or crashes costs only itself."""
