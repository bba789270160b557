"""A table as it was read, and what each of its columns holds."""
