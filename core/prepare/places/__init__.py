"""Latitude and longitude: which columns they are, and where they lie on the globe."""
