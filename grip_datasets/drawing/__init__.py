"""From shapes to PNG."""
