"""Nested squares that shrink and turn step by step."""

from .shared.nested import nested_domain

DOMAIN = nested_domain(4, "square")
