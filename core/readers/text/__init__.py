"""Splits text into tables, lines and cells. Start at `delimited`."""
