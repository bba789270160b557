"""Formulas as in a spreadsheet: their text → tokens → a parsed tree → a new, typed tree that any database can run.

`catalogue`, `mistakes`, `tokens` and `naming` are cheap to import. The rest load sqlglot.
"""
