"""A table and a recipe in, a `Result` out. K is chosen here when it is on Auto."""
