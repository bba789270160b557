"""What each of the stacked files and sheets is called, in the column that says where a row came from."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from core.base.formatting import listing
from core.base.names import file_stem
from core.table.table import BLANKS, Source, level_key

#: The name of a stack lists this many of its files.
_MOST_NAMED_FILES = 3


def part_names(sources: Sequence[Source]) -> list[str]:
    """The shortest that tell them apart: the file's name, with its folders or its sheet where need be."""
    places = [_place_of(source) for source in sources]
    files = _file_names(list(dict.fromkeys(places)))
    sheets_read = Counter(place for place, _ in set(zip(places, map(_sheet_of, sources), strict=True)))
    names = []
    for place, source in zip(places, sources, strict=True):
        if sheets_read[place] == 1:
            names.append(files[place])
        elif len(files) == 1:
            names.append(_sheet_of(source))
        else:
            names.append(f"{files[place]} > {_sheet_of(source)}")
    return numbered_apart(names, taken=set(BLANKS))


def stack_name(sources: Sequence[Source]) -> str:
    """Exports are named after it."""
    names = list({_place_of(source): source.name for source in sources}.values())
    if len(names) == 1:
        return names[0]
    return listing(list(dict.fromkeys(map(file_stem, names))), _MOST_NAMED_FILES)


def numbered_apart(names: Sequence[str], taken: set[str]) -> list[str]:
    """Names that differ in more than case and spaces, from one another and from the `level_key`s that are taken."""
    found = []
    for name in names:
        candidate = name
        count = 1
        while level_key(candidate) in taken:
            count += 1
            candidate = f"{name} ({count})"
        taken.add(level_key(candidate))
        found.append(candidate)
    return found


def _place_of(source: Source) -> PurePath:
    return source.path.absolute() if source.path else PurePath(source.name)


def _sheet_of(source: Source) -> str:
    return source.options.sheet or source.name


def _file_names(places: Sequence[PurePath]) -> dict[PurePath, str]:
    names = {}
    unnamed = list(places)
    depth = 0
    while unnamed:
        depth += 1
        endings = {place: "/".join(place.parts[-depth:]) for place in unnamed}
        counts = Counter(map(level_key, endings.values()))
        for place, ending in endings.items():
            if counts[level_key(ending)] == 1 or depth >= len(place.parts) - 1:
                names[place] = ending
        unnamed = [place for place in unnamed if place not in names]
    return names
