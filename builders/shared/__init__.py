"""Geometry and drawing that several builders share."""
