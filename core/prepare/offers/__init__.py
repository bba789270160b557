"""Notices a log or a long table, and suggests its steps. Start reading at `noticing.py` and `suggesting.py`.

Nothing here takes a step, so neither sqlglot nor DuckDB is loaded.
"""
