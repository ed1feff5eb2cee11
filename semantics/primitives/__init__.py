"""What the ops of several dialects share: arithmetic, NaNs, affine maps, shapes and constants."""
