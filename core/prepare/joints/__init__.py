"""Amounts that are prepared together, since one alone does not say where its row lies."""
