"""Number columns that say nearly the same thing, and would outvote the others."""
