"""The zip archive under a project: one JSON document, and plain arrays that it refers to by name."""

import io
import json
import zipfile
from typing import Any

import numpy as np

FORMAT = "rimecluster-project"
FORMAT_VERSION = 1
DOCUMENT = "project.json"


class Packer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive

    def array(self, values: np.ndarray | None) -> str | None:
        if values is None:
            return None
        name = f"arrays/{len(self.archive.filelist)}.npy"
        with self.archive.open(name, "w", force_zip64=True) as file:
            np.save(file, values, allow_pickle=False)
        return name

    def document(self, content: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMAT, "version": FORMAT_VERSION, **content}, indent=1, allow_nan=False)
        self.archive.writestr(DOCUMENT, text, zipfile.ZIP_DEFLATED)


class Unpacker:
    """Kernels trust their input, so every array is held to the type and shape that its reader expects."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive

    def array(self, name: str, dtype: type, *shape: int | None) -> np.ndarray:
        values = np.load(io.BytesIO(self.archive.read(name)), allow_pickle=False)
        fits = values.ndim == len(shape) and all(
            want in (None, got) for want, got in zip(shape, values.shape, strict=True)
        )
        require(fits and np.isfinite(values).all())
        return np.ascontiguousarray(values.astype(dtype, casting="same_kind"))

    def positions(self, name: str, dtype: type, count: int | None, below: int) -> np.ndarray:
        values = self.array(name, np.int64, count)
        require(len(values) and values.min() >= 0 and values.max() < below)
        return values.astype(dtype)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("The parts of the project do not fit together")
