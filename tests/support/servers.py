"""Starts PostgreSQL and MariaDB in a temporary folder. Each listens on a Unix socket there, and on no port."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

#: A server starts in a second or two. This allows for a busy machine.
PATIENCE_SECONDS = 120


class NotInstalled(Exception):
    pass


def program(name, package):
    """Debian keeps the servers' programs off a user's path. The psql on that path is a slow Perl wrapper."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders))) or shutil.which(name)
    if not found:
        raise NotInstalled(f"{name} is not installed: it is in the package {package}.")
    return found


@contextmanager
def postgres():
    """Gives the command that runs its client."""
    server = program("postgres", "postgresql")
    initdb = program("initdb", "postgresql")
    psql = program("psql", "postgresql-client")
    with _folder() as (folder, as_owner):
        data = folder / "data"
        setup = [initdb, "--pgdata", data, "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        subprocess.run([*setup, "--no-sync"], check=True, capture_output=True, **as_owner)
        start = [server, "-D", data, "-k", folder, "-p", "5432", "-c", "listen_addresses=", "-c", "fsync=off"]
        client = [psql, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", f"--host={folder}", "--port=5432"]
        client += ["--username=tester", "--dbname=dbname=postgres client_encoding=UTF8"]
        # Its quickest way to stop, which also ends its other processes.
        with _running(start, client, folder=folder, stop=signal.SIGQUIT, as_owner=as_owner):
            yield client


@contextmanager
def mariadb():
    """Gives the command that runs its client."""
    server = program("mariadbd", "mariadb-server")
    shell = program("mariadb", "mariadb-client")
    with _folder() as (folder, as_owner):
        socket = f"--socket={folder / 'socket'}"
        # With no accounts it needs no tables of its own, which take seconds to install. Only we can enter the folder.
        start = [server, "--no-defaults", f"--datadir={folder}", f"--tmpdir={folder}", socket, "--skip-networking"]
        start += ["--skip-grant-tables", "--character-set-server=utf8mb4", "--innodb-flush-log-at-trx-commit=0"]
        client = [shell, "--no-defaults", "--protocol=socket", socket, "--default-character-set=utf8mb4"]
        with _running(start, client, folder=folder, stop=signal.SIGKILL, as_owner=as_owner):
            subprocess.run([*client, "--execute=CREATE DATABASE tests"], check=True)
            yield [*client, "--local-infile=1", "--database=tests"]


@contextmanager
def _folder():
    """A folder whose path is short enough for a socket, and the options that run a program as its owner."""
    with tempfile.TemporaryDirectory(prefix="rime-", dir="/tmp") as folder:
        as_owner = {"cwd": folder}
        # The servers refuse to run as root.
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            as_owner["user"] = "nobody"
        yield Path(folder), as_owner


@contextmanager
def _running(start, client, *, folder, stop, as_owner):
    log = folder / "log"
    with log.open("w") as output, subprocess.Popen(start, stdout=output, stderr=output, **as_owner) as server:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while subprocess.run(client, input=b"SELECT 1;", capture_output=True).returncode:
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{start[0]} did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield
        finally:
            server.send_signal(stop)
