"""Saved work: the `.rime` file. docs/project-format.md describes it."""
