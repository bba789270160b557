"""The zip archive under a project: one JSON document, and plain arrays that it refers to by name."""

import io
import json
import math
import zipfile
import zlib
from typing import Any

import numpy as np

from core.base.arrays import checked

FORMAT = "rimecluster-project"
FORMAT_VERSION = 2
DOCUMENT = "project.json"

Json = dict[str, Any]


class Packer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive

    def array(self, values: np.ndarray) -> str:
        """Write an array, and return the name by which the document refers to it."""
        name = self._next_name()
        with self.archive.open(name, "w", force_zip64=True) as file:
            np.save(file, values, allow_pickle=False)
        return name

    def small_numbers(self, values: np.ndarray) -> str:
        """As `array`, for whole numbers of which there is one for each of millions of lines."""
        largest = int(np.abs(values).max(initial=0))
        content = io.BytesIO()
        np.save(content, values.astype(np.min_scalar_type(-largest - 1)), allow_pickle=False)
        name = self._next_name()
        self.archive.writestr(name, content.getbuffer(), zipfile.ZIP_DEFLATED, zlib.Z_BEST_SPEED)
        return name

    def _next_name(self) -> str:
        return f"arrays/{len(self.archive.filelist)}.npy"

    def document(self, content: Json) -> None:
        text = json.dumps({"format": FORMAT, "version": FORMAT_VERSION, **content}, indent=1, allow_nan=False)
        self.archive.writestr(DOCUMENT, text, zipfile.ZIP_DEFLATED)


class Unpacker:
    """Kernels trust their input, so every array is held to the type and shape that its reader expects."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self._added: dict[str, np.ndarray] = {}

    def add(self, values: np.ndarray) -> str:
        """Give a name to an array that a migration has made, as if the archive held it."""
        name = f"added/{len(self._added)}"
        self._added[name] = values
        return name

    def unchecked(self, name: str) -> np.ndarray:
        """For a reader that does its own checking."""
        if name in self._added:
            return self._added[name]
        return np.load(io.BytesIO(self.archive.read(name)), allow_pickle=False)

    def array(self, name: str, dtype: type, shape: tuple[int | None, ...]) -> np.ndarray:
        """A length of None may be anything."""
        return checked(self.unchecked(name), dtype, shape)

    def positions(self, name: str, dtype: type, *, count: int | None, below: int) -> np.ndarray:
        """`count` places in something of length `below`."""
        values = self.array(name, np.int64, (count,))
        require(len(values) and values.min() >= 0 and values.max() < below)
        return values.astype(dtype)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("The parts of the project do not fit together")


def as_text(saved: Any) -> str:
    require(isinstance(saved, str))
    return str(saved)


def as_finite(saved: Any) -> float:
    require(math.isfinite(saved))
    return float(saved)
