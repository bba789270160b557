"""Where compiled kernels are kept between runs."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from core.base.scratch import try_writing_in


@cache
def folder() -> Path:
    """A writable folder for this installation of these kernels.

    numba notices a change only in a kernel's own file, not in those that it calls, so the folder is named
    after all of them.
    """
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("RimeCluster", appauthor=False)
    path = Path(root, f"kernels-{_digest()}")
    try:
        path.mkdir(parents=True, exist_ok=True)
        try_writing_in(path)
    except OSError:
        # The process that compiles inherits the variable, and so shares the folder.
        temporary = tempfile.mkdtemp(prefix="rimecluster-")
        os.environ["NUMBA_CACHE_DIR"] = temporary
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return folder()
    return path


def _digest() -> str:
    """Differs between installations, and whenever any kernel's source does."""
    digest = hashlib.sha256(os.fsencode(sys.version + sys.prefix + __file__))
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def is_warm(stage: str) -> bool:
    """Whether a stage's kernels have all been compiled, so that a run will not have to wait."""
    return (folder() / f"{stage}.warm").exists()


def mark_warm(stage: str) -> None:
    (folder() / f"{stage}.warm").touch()


def mark_cold() -> None:
    for marker in folder().glob("*.warm"):
        with suppress(OSError):
            marker.unlink()
