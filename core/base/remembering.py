"""A `cached_property` for what threads work out side by side."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class remembered(Generic[T]):
    """Until Python 3.12, `cached_property` has one lock for all of a class's objects: columns would take turns."""

    def __init__(self, method: Callable[[Any], T]) -> None:
        self._method = method
        self.__doc__ = method.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            raise AttributeError(self._method.__name__)
        # An object's own attribute goes before this one, which is therefore asked only once.
        return vars(instance).setdefault(self._method.__name__, self._method(instance))
