"""Each method, its settings, and the catalogue. Importing the catalogue does not load numba."""
