"""Which of the stacked files' columns are the same, and what is said of those that not every file has."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from core.base.errors import UserError
from core.base.formatting import quoted_listing
from core.base.names import find_name, name_key
from core.base.notices import Notice
from core.base.text import Text, plural
from core.table import calendar_words

#: For each of the stack's columns: the name that it has in each part that has it.
Matching = dict[str, dict[str, str]]

#: Names that have this share of their letters in common may be one name: "Quantity" and "Quanity" have 0.93.
_NEAR_SHARE = 0.8
#: A shorter name lies within too many others by chance.
_SHORTEST_CONTAINED = 3
#: Each unmatched name is compared with each other one, so only this many are.
_MOST_COMPARED = 100
#: A notice names this many columns, and counts the rest.
_MOST_NAMED = 12


@dataclass(frozen=True, kw_only=True)
class MismatchNotice(Notice):
    #: All those of the stack that not every part has.
    columns: tuple[str, ...]


def match_names(names_in: Mapping[str, Collection[str]]) -> Matching:
    """`names_in` has each part's columns. The stack spells each as the first part that has it does."""
    matching: Matching = {}
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for part, names in names_in.items():
        # "Sales" and "sales" in one file are two columns, so exact names are spoken for.
        spoken_for = {name for name in names if name in matching}
        for name in names:
            free = [other for other in spellings[name_key(name)] if other not in spoken_for]
            found = name if name in matching else find_name(name, free)
            if found is None:
                found = name
                spellings[name_key(name)].append(name)
            matching.setdefault(found, {})[part] = name
            spoken_for.add(found)
    return {name: matching[name] for name in _usual_order(matching, names_in)}


def _usual_order(matching: Matching, names_in: Mapping[str, Collection[str]]) -> list[str]:
    """That of the most parts. It must not depend on the order of the parts, since a search depends on it."""
    stacked_name = {(part, own): name for name, having in matching.items() for part, own in having.items()}
    orders = Counter(
        tuple(stacked_name[part, own] for own in names_in[part]) for part in sorted(names_in, key=_by_month)
    )
    return list(dict.fromkeys(name for order, _ in orders.most_common() for name in order))


def _by_month(part: str) -> tuple[int, str]:
    """Among equals the part that is first by its name decides, and "Jan" is before "Feb"."""
    months = (calendar_words.months().get(word, 0) for word in re.findall(r"[^\W\d_]+", part.lower()))
    return max(months, default=0), part


def check_related(matching: Matching, parts: Sequence[str]) -> None:
    """Refuse parts that no column ties to the others."""
    groups = [{part} for part in parts]
    for having in set(map(frozenset, matching.values())):
        tied = [group for group in groups if group & having]
        groups = [group for group in groups if not group & having] + [set().union(*tied)]
    if len(groups) == 1:
        return
    main = max(groups, key=lambda group: (len(group), parts[0] in group))
    stranger = next(part for part in parts if part not in main)
    raise UserError(
        Text(
            "“{name}” has no column in common with {others}, so they cannot be stacked. Its columns are {columns}.",
            name=stranger,
            others=quoted_listing(part for part in parts if part in main),
            columns=quoted_listing(names[stranger] for names in matching.values() if stranger in names),
        )
    )


def mismatch_notices(matching: Matching, parts: Sequence[str]) -> list[Notice]:
    """One for each set of parts that lacks columns, and one for each pair of names that may be meant as one."""
    unmatched = {name: having for name, having in matching.items() if len(having) < len(parts)}
    lacked_by: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, having in unmatched.items():
        lacked_by[tuple(part for part in parts if part not in having)].append(name)
    sentences = [
        plural(
            "The column {names} is missing from {parts}, and is blank for those rows.",
            "The columns {names} are missing from {parts}, and are blank for those rows.",
            len(names),
            names=quoted_listing(names, _MOST_NAMED),
            parts=quoted_listing(lacking),
        )
        for lacking, names in lacked_by.items()
    ]
    columns = tuple(unmatched)
    return [MismatchNotice(text, warning=True, columns=columns) for text in sentences + _near_misses(unmatched)]


def _near_misses(unmatched: Matching) -> list[Text]:
    names = list(unmatched)[:_MOST_COMPARED]
    likeness = {
        (name, other): _likeness(name, other)
        for place, name in enumerate(names)
        for other in names[place + 1 :]
        if unmatched[name].keys().isdisjoint(unmatched[other])
    }
    sentences = []
    paired: set[str] = set()
    for name, other in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[name, other] >= _NEAR_SHARE and paired.isdisjoint([name, other]):
            paired |= {name, other}
            sentence = Text(
                "“{name}” in {parts} and “{other}” in {other_parts} may be the same column. "
                "If so, give them one name in the files.",
                name=name,
                parts=quoted_listing(unmatched[name]),
                other=other,
                other_parts=quoted_listing(unmatched[other]),
            )
            sentences.append(sentence)
    return sentences


def _likeness(name: str, other: str) -> float:
    short, long = sorted(map(_bare, [name, other]), key=len)
    digits = ["".join(filter(str.isdigit, each)) for each in (short, long)]
    # "Week 1" and "Week 2" are different columns.
    if all(digits) and digits[0] != digits[1]:
        return 0.0
    share = SequenceMatcher(None, short, long).ratio()
    is_contained = short in long and len(short.encode()) >= _SHORTEST_CONTAINED
    return max(share, _NEAR_SHARE) if is_contained else share


def _bare(name: str) -> str:
    """Its letters and digits, without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
