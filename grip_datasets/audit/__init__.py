"""The checks behind `grip validate`."""
