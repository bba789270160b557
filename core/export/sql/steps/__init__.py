"""A model's steps, taken in the user's database as `core.steps` takes them here. Importing any of it loads sqlglot."""
