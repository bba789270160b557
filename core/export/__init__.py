"""Labelled tables, reports and SQL."""
