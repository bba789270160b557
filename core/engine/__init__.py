"""A matrix in, a `Fit` out. The engine knows nothing of tables."""
