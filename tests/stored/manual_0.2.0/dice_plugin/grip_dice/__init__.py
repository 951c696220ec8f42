"""The domain `dice`: a builder, a reader and the text of its card."""
