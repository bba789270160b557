"""The catalogue of methods and their settings. Importing it does not load numba."""
