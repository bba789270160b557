"""Finds the table in a grid. `header` finds its names and its first row, and `grid` cuts off notes and totals."""
