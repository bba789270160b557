"""A damaged cache of kernels heals itself."""

import pytest

from core.engine.kernels import cache
from core.engine.kernels.compiler import kernel


def triple(number):
    return 3 * number


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    cache.mark_warm("all")
    assert next_run() == "compiled"
    return tmp_path


def next_run():
    """A new kernel knows nothing of the last, just as in a new process."""
    compiled = kernel(triple)
    assert compiled(14) == 42
    return "loaded" if compiled.stats.cache_hits else "compiled"


def with_a_changed_byte(contents):
    middle = len(contents) // 2
    return contents[:middle] + bytes([contents[middle] ^ 1]) + contents[middle + 1 :]


DAMAGES = {
    "empty": lambda contents: b"",
    "cut": lambda contents: contents[: len(contents) // 2],
    "zeroed": lambda contents: bytes(len(contents)),
    "one byte": with_a_changed_byte,
}


def test_a_sound_cache_is_used():
    assert next_run() == "loaded"
    assert cache.is_warm("all")


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
def test_a_damaged_file_is_compiled_again_once(folder, suffix, damage):
    (path,) = folder.rglob(f"*{suffix}")
    path.write_bytes(DAMAGES[damage](path.read_bytes()))

    assert [next_run(), next_run()] == ["compiled", "loaded"]
    assert not cache.is_warm("all")


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
def test_a_kernel_runs_where_its_file_can_be_neither_read_nor_written(folder, suffix):
    (path,) = folder.rglob(f"*{suffix}")
    path.unlink()
    path.mkdir()

    assert next_run() == "compiled"
