import os
from contextlib import ExitStack

import pytest
from support import databases
from support.servers import NotInstalled

#: Spark takes long to start, and is not among the packages for development.
NAMES = os.environ.get("RIMECLUSTER_DATABASES", "duckdb-standard sqlite postgres mariadb").split()


@pytest.fixture(scope="package")
def start():
    """Gives a database by name. Each is started once, and stopped after the last test in this folder."""
    running = {}
    with ExitStack() as stack:

        def database_named(name):
            if name not in running:
                try:
                    running[name] = stack.enter_context(databases.started(name))
                except NotInstalled as reason:
                    pytest.skip(str(reason))
            return running[name]

        yield database_named


@pytest.fixture(params=NAMES)
def database(request, start):
    return start(request.param)
