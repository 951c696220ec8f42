"""Measuring tools that several readers share."""
