"""Keeps pandas out of a process of our own.

Nothing here uses it. But where it is installed, pyarrow imports it with the first array, which takes longer than a
small run does.
"""

import sys


class _NoPandas:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def keep_pandas_out() -> None:
    """A None in `sys.modules` would not do: scikit-learn takes whatever it finds there for the library."""
    sys.meta_path.insert(0, _NoPandas())
