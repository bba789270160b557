"""What a killed process leaves half-written is cleared away, and nothing else is."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from core import UserError
from core.base import scratch
from core.base.files import check_writable, replacing
from core.base.scratch import part_for, scratch_folder

WRITER = """
import sys
from pathlib import Path
from core.base.files import replacing
from core.base.scratch import scratch_folder

with replacing(Path(sys.argv[1])) as file, scratch_folder() as folder:
    file.write(b"rows")
    (folder / "sheet").write_bytes(b"rows")
    print("writing", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def temporary(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@contextmanager
def writing(path):
    """Another process, in the middle of writing this file. It finishes when the block ends."""
    with subprocess.Popen([sys.executable, "-c", WRITER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"writing"
        yield other


def write(path):
    with replacing(path) as file, scratch_folder():
        file.write(b"new")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def make_old(path):
    two_days_ago = time.time() - 2 * 24 * 3600
    os.utime(path, (two_days_ago, two_days_ago))


def test_the_next_export_clears_away_what_a_killed_one_left(tmp_path, temporary):
    with writing(tmp_path / "killed.xlsx") as other:
        other.kill()
    assert len(names_in(tmp_path)) == 1
    assert len(names_in(temporary)) == 1

    write(tmp_path / "next.csv")

    assert names_in(tmp_path) == ["next.csv"]
    assert names_in(temporary) == []


def test_an_export_that_is_under_way_elsewhere_is_left_to_finish(tmp_path, temporary):
    with writing(tmp_path / "slow.csv"):
        write(tmp_path / "quick.csv")
        assert len(names_in(temporary)) == 1

    assert (tmp_path / "slow.csv").read_bytes() == b"rows"


def test_another_machine_s_part_is_left_until_it_is_a_day_old(tmp_path, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(scratch.socket, "gethostname", lambda: "another machine")
        elsewhere.setattr(os, "getpid", lambda: 999_999_999)
        part = part_for(tmp_path / "theirs.csv")
    part.touch()

    write(tmp_path / "ours.csv")
    assert part.exists()

    make_old(part)
    write(tmp_path / "ours.csv")
    assert not part.exists()


@pytest.mark.parametrize("name", ["film.mp4.part", ".notes.part", "a.csv.0123abcd.part", ".a.csv.0123abcd.part.txt"])
def test_other_programs_files_are_never_touched(tmp_path, name):
    (tmp_path / name).touch()
    make_old(tmp_path / name)

    write(tmp_path / "ours.csv")

    assert (tmp_path / name).exists()


def test_a_folder_that_denies_writing_is_tried_only_once(tmp_path, monkeypatch):
    attempts = []

    def deny(path, *_, **__):
        attempts.append(Path(path).parent)
        raise PermissionError

    # Windows says that such a folder is writable, and `tempfile` then keeps trying.
    with monkeypatch.context() as windows:
        windows.setattr(os, "open", deny)
        windows.setattr(tempfile, "TemporaryFile", None)
        with pytest.raises(UserError, match="read-only"):
            check_writable(tmp_path / "a.csv")

    assert attempts == [tmp_path]


def test_trying_a_folder_leaves_nothing_in_it(tmp_path):
    check_writable(tmp_path / "a.csv")

    assert names_in(tmp_path) == []
