"""numba's cache, with a checksum on each file. A damaged file counts as absent, and its kernel is compiled again.

numba itself trusts these files: a cut one raises in every later run, and one with a changed byte is executed. It has no
public way to change that, so this overrides private methods of `numba.core.caching`.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile

from core.engine.kernels import cache

_CHECKSUM_BYTES = 4


class CheckedCache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(
            cache_path=self._cache_path,
            filename_base=self._impl.filename_base,
            source_stamp=self._impl.locator.get_source_stamp(),
        )

    def save_overload(self, sig: object, data: object) -> None:
        # A kernel that cannot be kept, as on a full disk, still runs.
        with suppress(OSError):
            super().save_overload(sig, data)


class _CheckedFiles(IndexDataCacheFile):
    """A kernel's index and its machine code. Both are pickles, whose reader ignores the checksum that follows them."""

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[BytesIO]:
        buffer = BytesIO()
        yield buffer
        contents = buffer.getvalue()
        with super()._open_for_write(filepath) as file:
            file.write(contents + _checksum(contents))

    def _load_index(self) -> dict[object, str]:
        path = Path(self._index_path)
        if path.exists() and not _check(path):
            return {}
        return super()._load_index()

    def _load_data(self, name: str) -> object | None:
        return super()._load_data(name) if _check(Path(self._data_path(name))) else None


def _checksum(contents: bytes) -> bytes:
    return zlib.crc32(contents).to_bytes(_CHECKSUM_BYTES)


def _check(path: Path) -> bool:
    """Whether a file is sound. If not, others may be damaged too, so the next run has them all looked at."""
    with suppress(OSError):
        stored = path.read_bytes()
        contents = stored[:-_CHECKSUM_BYTES]
        if contents and stored.endswith(_checksum(contents)):
            return True
    cache.mark_cold()
    return False
