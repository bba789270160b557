"""Searches for centres. These drive the kernels, on all cores, as tasks."""
