"""Nested equilateral triangles that shrink and turn step by step."""

from .shared.nested import nested_domain

DOMAIN = nested_domain(3, "triangle")
