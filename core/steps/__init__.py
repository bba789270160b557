"""Table → Table: the steps that turn a source into the table that is clustered.

Importing the declarations is cheap. sqlglot and DuckDB are loaded only to check or to take a step.
"""
