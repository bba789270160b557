"""Telling names apart: those of columns, clusters and files."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import PurePath

from core.base.formatting import one_line

#: The endings that packing adds to a file's name.
_PACKED_ENDING = re.compile(r"(?i)(?<=.)(\.(zip|gz|tgz|bz2|xz|tar))+$")
#: The ending of the packed file's own name, as against the end of a name such as "sales.2024".
_OWN_ENDING = re.compile(r"(?i)(?<=.)\.[a-z][a-z0-9]{1,7}$")
#: Tables are alike if they share this much of the columns that either has. One of three columns may then gain two.
_ALIKE_SHARE = 0.6


def name_key(name: str) -> str:
    """What spellings of one column name share."""
    return one_line(unicodedata.normalize("NFKC", name)).casefold()


def as_words(name: str) -> str:
    """A name as lower-case words: "CustomerID" and "customer_id" both give "customer id"."""
    return name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name))


def find_name(wanted: str, names: Collection[str]) -> str | None:
    """The name itself, or else the only one that differs from it just in case and spaces."""
    if wanted in names:
        return wanted
    alike = [name for name in names if name_key(name) == name_key(wanted)]
    return alike[0] if len(alike) == 1 else None


def are_alike(names: Collection[str], others: Collection[str]) -> bool:
    """Whether two tables have so much the same columns that they are parts of one."""
    keys = set(map(name_key, names))
    other_keys = set(map(name_key, others))
    return len(keys & other_keys) >= _ALIKE_SHARE * len(keys | other_keys)


def file_stem(name: str) -> str:
    """What exports are named after: "sales" for both "sales.csv" and "sales.csv.gz"."""
    unpacked = _PACKED_ENDING.sub("", name)
    return PurePath(name).stem if unpacked == name else _OWN_ENDING.sub("", unpacked)


def unused_name(name: str, taken: set[str]) -> str:
    """The name itself, or else the first of "name (2)", "name (3)" and so on that is free. It is then taken."""
    found = name
    count = 1
    while found in taken:
        count += 1
        found = f"{name} ({count})"
    taken.add(found)
    return found
