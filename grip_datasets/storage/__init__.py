"""Builds and releases as files: their layout, how they are read, and how a folder changes safely."""
