"""Counts the separate shapes on each side of the divider."""

from .shared.arrays import read_pair, side_with_more

read, answer = read_pair, side_with_more
