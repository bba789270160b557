"""What the user should know about the keys of a roll-up."""

import re
from collections.abc import Mapping

import numpy as np

from core.base.formatting import percent, quoted_listing, shorten
from core.base.notices import Notice
from core.base.text import Text, plural
from core.steps.groups import Groups
from core.steps.operands import Operand
from core.steps.telling_apart import shown_values

#: With more than this share of the lines left out for want of a key, the rows may not stand for the log.
_WORRYING_SHARE = 0.05
#: A key is taken for a stand-in, as 0 is for every guest, if it has this share of the lines and so many times those
#: of the runner-up, among at least so many keys.
_STAND_IN_SHARE = 0.02
_STAND_IN_TIMES = 10
_FEWEST_KEYS = 50
#: One that is written like this need only be ahead.
_STAND_IN = r"0+|-1|9{3,}"


def key_notices(keys: Mapping[str, Operand], groups: Groups) -> list[Notice]:
    notices = _keyless_notices(list(keys), groups)
    for name, key in keys.items():
        notices += _spelling_notices(name, key)
        if len(keys) == 1:
            notices += _stand_in_notices(name, key, groups)
    return notices


def _keyless_notices(names: list[str], groups: Groups) -> list[Notice]:
    lines = len(groups.of_line)
    keyless = lines - int(groups.sizes.sum())
    if not keyless:
        return []
    text = plural(
        "{n:,} line ({share}) has no {columns}, and was left out.",
        "{n:,} lines ({share}) have no {columns}, and were left out.",
        keyless,
        share=percent(keyless / lines),
        columns=quoted_listing(names),
    )
    return [Notice(text, warning=keyless > _WORRYING_SHARE * lines, public=text)]


def _spelling_notices(name: str, key: Operand) -> list[Notice]:
    if not key.encoded.respelled:
        return []
    text = plural(
        "{n:,} value of “{column}” is written in both capitals and small letters. Its lines were put together.",
        "{n:,} values of “{column}” are written in both capitals and small letters. Their lines were put together.",
        key.encoded.respelled,
        column=name,
    )
    return [Notice(text, public=text)]


def _stand_in_notices(name: str, key: Operand, groups: Groups) -> list[Notice]:
    if groups.count < _FEWEST_KEYS:
        return []
    second, largest = np.partition(groups.sizes, -2)[-2:]
    share = largest / len(groups.of_line)
    line = key.take(groups.some_line[[np.argmax(groups.sizes)]])
    (value,) = shown_values(line, line.encoded)
    is_far_ahead = largest >= _STAND_IN_TIMES * second or re.fullmatch(_STAND_IN, value)
    if share < _STAND_IN_SHARE or not is_far_ahead:
        return []
    text = Text(
        "“{value}” in “{column}” has {share} of the lines, more than any other. "
        "If it stands for many, such as guests, filter it out before the roll-up.",
        value=shorten(value),
        column=name,
        share=percent(share),
    )
    return [Notice(text, warning=True)]
