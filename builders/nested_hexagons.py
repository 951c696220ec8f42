"""Nested regular hexagons that shrink and turn step by step."""

from .shared.nested import nested_domain

DOMAIN = nested_domain(6, "hexagon")
