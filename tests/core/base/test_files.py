"""A file is replaced whole or not at all, and each failure has plain words."""

import errno
from types import SimpleNamespace

import pytest

from core import UserError
from core.base import files, limits
from core.base.files import check_not_source, make_folder, read_file, replacing


def test_a_file_takes_the_old_one_s_place_only_once_it_is_complete(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(b"old")

    with replacing(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"

    assert path.read_bytes() == b"new"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "The disk is full"), (errno.EROFS, "read-only"), (errno.EIO, "could not be written: why")],
)
def test_a_failed_write_names_its_cause_and_leaves_the_old_file(tmp_path, code, words):
    path = tmp_path / "a.csv"
    path.write_bytes(b"old")

    with pytest.raises(UserError, match=words), replacing(path) as file:
        file.write(b"half")
        raise OSError(code, "why")

    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_neither_read_nor_replaced(tmp_path):
    with pytest.raises(UserError, match="is a folder: choose a file"):
        read_file(tmp_path)
    with pytest.raises(UserError, match="is a folder: give a file's name"), replacing(tmp_path):
        pass


def test_a_large_file_is_read_like_a_small_one(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BYTES_WORTH_HUGE_PAGES", 4)
    (tmp_path / "a").write_bytes(b"0123456789")

    assert read_file(tmp_path / "a")[:] == b"0123456789"


def test_the_source_is_known_by_any_of_its_names(tmp_path):
    source = tmp_path / "a.csv"
    source.touch()
    (tmp_path / "same.csv").hardlink_to(source)

    check_not_source(tmp_path / "other.csv", [source])
    with pytest.raises(UserError, match="the table came from"):
        check_not_source(tmp_path / "same.csv", [tmp_path / "gone.csv", source])


def test_a_new_folder_never_reuses_an_old_one(tmp_path):
    assert [make_folder(tmp_path, "out").name for _ in range(2)] == ["out", "out (2)"]


def test_a_table_at_the_limits_is_accepted_and_one_past_them_is_not():
    limits.check_shape(20_000_000, 5_000)
    with pytest.raises(UserError, match="more than 20,000,000 rows"):
        limits.check_shape(20_000_001, 1)
    with pytest.raises(UserError, match="5,001 columns, and the limit is 5,000"):
        limits.check_shape(1, 5_001)


def test_too_little_memory_is_said_with_both_figures(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2**30))

    limits.check_memory(2**30)
    with pytest.raises(UserError, match=r"about 2\.5 GB of memory and 1\.0 GB is free"):
        limits.check_memory(2.5 * 2**30)
