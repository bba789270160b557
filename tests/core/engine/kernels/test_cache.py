"""Where compiled kernels are kept."""

import tempfile

import pytest

from core.engine.kernels import cache


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """A folder that stands in for the kernels' source, with a cache of its own."""
    sources = tmp_path / "kernels"
    sources.mkdir()
    monkeypatch.setattr(cache, "__file__", str(sources / "cache.py"))
    # The folder of the real kernels stays remembered for the other tests.
    monkeypatch.setattr(cache, "folder", cache.folder.__wrapped__)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "compiled"))
    return sources


def test_a_stage_is_warm_once_it_has_been_marked(sources):
    cache.mark_warm("first")

    assert cache.is_warm("first")
    assert not cache.is_warm("all")


def test_a_change_to_any_kernel_s_source_leaves_the_compiled_ones_behind(sources):
    (sources / "callee.py").write_text("LIMIT = 1")
    cache.mark_warm("all")

    (sources / "callee.py").write_text("LIMIT = 2")

    assert not cache.is_warm("all")


def test_a_temporary_folder_stands_in_for_one_that_cannot_be_written(sources, tmp_path, monkeypatch):
    (tmp_path / "compiled").write_text("A file is in the way.")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    cache.mark_warm("all")

    assert cache.is_warm("all")
    assert cache.folder().parent.name.startswith("rimecluster-")
