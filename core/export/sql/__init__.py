"""One query that prepares the columns and gives each row its cluster, for tables that outgrow the desktop.

Importing this does not load sqlglot: writing a query does.
"""

from core.export.sql.databases import DIALECTS
from core.export.sql.writing import Query, as_sql, write_query

__all__ = ["DIALECTS", "Query", "as_sql", "write_query"]
