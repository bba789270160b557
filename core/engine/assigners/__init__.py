"""How a row gets its cluster. Importing these does not load numba: labelling does."""
