"""Estimates a row's blanks from its other cells, so that blanks make no groups."""
