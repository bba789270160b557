"""All numba code: arrays in, arrays out. Importing this package alone does not load numba."""
