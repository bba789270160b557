"""All numba code: arrays in, arrays out. Importing this package alone does not load numba.

Start with `rows.py` and `partition.py`, which hold what the other kernels pass around.

Kernels read differently from other code in three ways, each for speed or for the time that they take to compile:
they call each other with positional arguments, they loop where numpy would slice, and they write into arrays that
the caller made. Sums are taken in a fixed order, so reordering one changes results in the last bit.
"""
