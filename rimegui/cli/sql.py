"""The `sql` command."""

import sys
from argparse import Namespace

from core.export.sql import write_query
from core.export.sql.databases import database_named
from core.project.loading import open_model_with_notations
from rimegui.cli.terminal import drive


def print_sql(options: Namespace) -> None:
    """The notes go to the error stream too, where they are seen when the query goes to a file or a pipe."""
    database_named(options.dialect)
    model = drive(open_model_with_notations(options.project))
    query = drive(write_query(model, options.table, options.dialect))
    print(query.text, end="")
    for note in query.notes:
        print(note, file=sys.stderr)
