"""Bundled files. Reach them with `importlib.resources.files("resources")`."""
