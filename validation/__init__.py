"""One pixel-only reader per domain. Each defines `read` and `answer`."""
