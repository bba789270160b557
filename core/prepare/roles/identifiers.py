"""Numbers that name things rather than measure them: IDs, postcodes, and the codes of categories."""

from collections.abc import Sequence

import numpy as np

from core.base.text import Text
from core.prepare.roles.default import Default, describe, ignore
from core.prepare.roles.evidence import Evidence, Pairing, neighbours
from core.prepare.roles.names import Name, entries
from core.prepare.roles.questions import TOP_OF_SCALE

#: Codes describe the clusters as categories up to this many levels, with this many rows to a level.
MOST_NUMBERED_LEVELS = 60
_ROWS_PER_NUMBERED_LEVEL = 3

#: Under a name that may be a count's, such as "Order no", an ID has more values than this, and than this share of rows.
_FEW_VALUES = 10
_ID_DISTINCT_SHARE = 0.4
#: A shorter run of different numbers may be chance.
_SHORTEST_COUNTER = 8
#: Numbers that never repeat are not amounts, if amounts in their range would make more equal pairs than this.
_TELLING_REPEATS = 15
#: Numbers of ten digits or more, such as those of telephones and accounts.
_LONG_NUMBER = 1e9

#: Codes of one length have at least this many digits, in at least this share of the rows.
_FEWEST_DIGITS = 4
_SAME_LENGTH_SHARE = 0.9
#: Amounts are often round: more than this share of them end in 0, against a tenth of codes.
_ROUND_SHARE = 0.6
#: Counts thin out: the top fifth of their range has less than this share of the rows, against a fifth for codes.
_THIN_TAIL_SHARE = 0.08
#: Among up to this many values, one that has this many times its share of the rows is an amount's commonest.
_LONGEST_HEAPED = 30
_HEAP = 3.5
#: Codes that take up less than one in this many of the numbers in their range are scattered.
_SCATTERED_ONE_IN = 5
#: A numbering may skip some numbers, as that of the US states does, and still takes up this share of its range.
_DENSE_SHARE = 0.6
#: With fewer values than this, numbers that go with a text may be its score, as 1 to 5 go with "Poor" to "Good".
_FEWEST_UNNAMED_CODES = 12
#: How many places from a code its text is looked for.
_REACH_OF_TEXT = 4
#: Ratings have at least this many different values.
_FEWEST_RATINGS = 4

_THINGS = ("names.thing", "names.category", "names.numbered")


def naming_default(column: Evidence, columns: Sequence[Evidence]) -> Default | None:
    """The default of a column that names things, or None for any other. `columns` are all of the table's."""
    if column.is_category:
        return describe(Text("Looks like an ID")) if _is_id_in_words(column) else None
    has_unit = bool(column.column.meaning.wording.unit)
    if not column.is_whole or has_unit or column.is_scale or _is_tick_box(column, columns):
        return None
    if _is_postcode_or_the_like(column):
        return ignore(Text("Codes, not amounts"))
    if _is_named_id(column):
        return ignore(Text("Looks like an ID"))
    if column.distinct == column.present and _amounts_would_repeat(column):
        return ignore(Text("Looks like a row number or ID"))
    if _is_long_serial_number(column):
        return ignore(Text("Looks like an ID"))
    if _is_always_a_code(column) or _asks_for_a_category(column):
        return code_default(column)
    if (_is_named_code(column) and not _is_rating(column, columns)) or _is_code_of_a_text(column, columns):
        return code_default(column)
    return None


def code_default(column: Evidence) -> Default:
    """A few codes describe the clusters, and many say nothing."""
    if column.distinct <= MOST_NUMBERED_LEVELS and column.rows_per_value >= _ROWS_PER_NUMBERED_LEVEL:
        return describe(Text("Numbers that stand for categories"), as_category=True)
    return ignore(Text("Codes, not amounts"))


def _is_id_in_words(column: Evidence) -> bool:
    is_named = any(names_an_id(name) or _is_about(name, "names.code_system") for name in column.short_names)
    return is_named and column.distinct > 2


def _is_tick_box(column: Evidence, columns: Sequence[Evidence]) -> bool:
    """Whether 0 and 1 answer a question, so that "Has ID", "Region_3" or a "Store" among other ticks names nothing."""
    if _is_one_of_several_options(column, columns):
        return True
    if not column.is_zero_or_one:
        return False
    is_asked = any(name.starts_with("names.asking") for name in column.names)
    is_numbered = column.own_name.joined[-1:].isdigit()
    return is_asked or is_numbered or _is_like_its_neighbours(column, columns)


def _is_one_of_several_options(column: Evidence, columns: Sequence[Evidence]) -> bool:
    """The options of a question stand together and start alike, as "3、渠道(微信)" and "3、(抖音)" do."""
    opening = column.own_name.words[:1]
    return _is_ticked_or_not(column) and any(
        _is_ticked_or_not(other) and other.own_name.words[:1] == opening for other in neighbours(column, columns)
    )


def _is_ticked_or_not(column: Evidence) -> bool:
    """Negative codes may say who was not asked."""
    return column.is_whole and column.facts.high == 1 and column.facts.low <= 0


def _is_rating(column: Evidence, columns: Sequence[Evidence]) -> bool:
    """Whether "School" is rated on the same short scale as the "Police" and "Parks" beside it."""
    is_short_scale = column.distinct >= _FEWEST_RATINGS and column.facts.high <= TOP_OF_SCALE
    return is_short_scale and _is_like_its_neighbours(column, columns)


def _is_like_its_neighbours(column: Evidence, columns: Sequence[Evidence]) -> bool:
    ends = (column.facts.low, column.facts.high)
    return sum((other.facts.low, other.facts.high) == ends for other in neighbours(column, columns, reach=2)) > 1


def _is_postcode_or_the_like(column: Evidence) -> bool:
    for name in column.short_names:
        if _is_about(name, "names.code_system") and not column.is_zero_or_one:
            return True
        if name.unnumbered.without("names.number").is_one_of("names.long_code") and _are_of_one_length(column):
            return True
    return False


def _is_named_id(column: Evidence) -> bool:
    if any(map(names_an_id, column.short_names)):
        return True
    names = [name for name in column.short_names if _may_name_an_id(name)]
    if not names or column.distinct <= _FEW_VALUES:
        return False
    if column.distinct > _ID_DISTINCT_SHARE * column.present:
        return True
    is_often_a_count = any(name.ends_with("names.maybe_count") for name in names)
    return column.distinct > MOST_NUMBERED_LEVELS and not is_often_a_count and look_like_codes(column)


def names_an_id(name: Name) -> bool:
    return _is_about(name, "names.id") or _thing_with("names.id", name)


def _may_name_an_id(name: Name) -> bool:
    if name.joined.endswith(tuple(entries("names.not_id_ending"))) or name.starts_with("names.counting"):
        return False
    if name.joined.endswith(tuple(entries("names.maybe_id_ending"))):
        return True
    if name.is_one_of("names.maybe_id"):
        return True
    rest = name.before("names.number")
    return rest is not None and not rest.ends_with("names.amount")


def _is_about(name: Name, kind: str) -> bool:
    """Whether a name is that of one of these things, and not of an amount, as "SKU count" and "Sales per SKU" are."""
    if not name.mentions(kind) or name.starts_with("names.counting"):
        return False
    if name.subject.ends_with(kind):
        return True
    return not name.subject.mentions("names.amount") and not name.mentions("names.counting")


def _thing_with(kind: str, name: Name) -> bool:
    """Whether the name is of a thing and a word of this list, spaced or not: "Store no", "storenum" or "idcliente"."""
    rest = name.unnumbered.before(kind)
    if rest and any(map(rest.ends_with, _THINGS)):
        return True
    word = name.unnumbered.joined
    marks = entries(kind)
    cuts = range(1, len(word))
    others = [word[:cut] for cut in cuts if word[cut:] in marks]
    others += [word[cut:] for cut in cuts if word[:cut] in marks and word[:cut] in entries("names.leading")]
    return any(other in entries(things) for other in others for things in _THINGS)


def _is_always_a_code(column: Evidence) -> bool:
    """A runner's bib and a ledger's account may be round, thin out or never repeat, as amounts do."""
    return any(
        name.is_one_of("names.coded") or name.without("names.number").is_one_of("names.coded")
        for name in column.short_names
    )


def _asks_for_a_category(column: Evidence) -> bool:
    """As "Which of these best describes your race?" does, and "How important to you is your religion?" does not."""
    openings = (name.before("names.category") for name in column.names if not name.is_short)
    is_asked = any(opening and opening.ends_with("names.which") for opening in openings)
    return is_asked and column.distinct <= MOST_NUMBERED_LEVELS


def _is_named_code(column: Evidence) -> bool:
    """The more a name could be an amount's too, the more the values must look like codes."""
    for name in column.short_names:
        if name.starts_with("names.counting"):
            continue
        if _names_a_code(name):
            return True
        if _names_a_category(name) and _could_be_categories(column, name):
            return True
        is_numbered = _thing_with("names.number", name) and not name.ends_with("names.maybe_count")
        if is_numbered and (not _thin_out(column) or look_like_codes(column)):
            return True
        if name.subject.is_one_of("names.thing") and look_like_codes(column):
            return True
    return False


def _names_a_code(name: Name) -> bool:
    has_ending = name.subject.joined.endswith(tuple(entries("names.code_ending")))
    return has_ending or name.subject.ends_with("names.code") or _thing_with("names.code", name)


def _names_a_category(name: Name) -> bool:
    if name.starts_with("names.leading_code"):
        return len(name.words) > 1 and not name.mentions("names.amount")
    has_ending = name.subject.joined.endswith(tuple(entries("names.category_ending")))
    return (has_ending or name.subject.ends_with("names.category")) and not name.starts_with("names.amount")


def _could_be_categories(column: Evidence, name: Name) -> bool:
    is_few = column.distinct <= MOST_NUMBERED_LEVELS
    is_plainly_named = name.subject.is_one_of("names.category") and column.facts.low > 0
    if column.rows_per_value >= _ROWS_PER_NUMBERED_LEVEL and (is_few or is_plainly_named):
        return True
    return look_like_codes(column)


def look_like_codes(column: Evidence) -> bool:
    """Whether they are a numbering, are all of one length, or are a scattered few that keep coming back."""
    if is_numbering(column):
        return True
    if _are_round(column) or column.facts.low <= 0:
        return False
    is_scattered = _span(column) > _SCATTERED_ONE_IN * column.distinct
    return _are_of_one_length(column) or (is_scattered and column.rows_per_value >= _ROWS_PER_NUMBERED_LEVEL)


def is_numbering(column: Evidence) -> bool:
    """Whether the values run from 0 or 1 with few gaps. Counts do too, but thin out, and years of school heap up."""
    is_dense = column.facts.low in (0, 1) and column.distinct >= _DENSE_SHARE * _span(column)
    return is_dense and column.distinct > 2 and not _thin_out(column) and not _heap_up(column)


def _thin_out(column: Evidence) -> bool:
    top_fifth = column.facts.high - _span(column) / 5
    return bool(np.mean(column.sampled_values > top_fifth) < _THIN_TAIL_SHARE)


def _heap_up(column: Evidence) -> bool:
    counts = np.unique(column.sampled_values, return_counts=True)[1]
    return column.distinct <= _LONGEST_HEAPED and bool(counts.max() > _HEAP * counts.mean())


def _are_round(column: Evidence) -> bool:
    return bool(np.mean(np.unique(column.sampled_values) % 10 == 0) > _ROUND_SHARE)


def _are_of_one_length(column: Evidence) -> bool:
    digits = np.floor(np.log10(np.maximum(column.sampled_values, 1))).astype(int) + 1
    counts = np.bincount(digits)
    return bool(counts.argmax() >= _FEWEST_DIGITS and counts.max() >= _SAME_LENGTH_SHARE * len(digits))


def _span(column: Evidence) -> float:
    return column.facts.high - column.facts.low + 1


def _amounts_would_repeat(column: Evidence) -> bool:
    """Whether this many amounts, in so narrow a range of whole numbers, could hardly all differ by chance."""
    has_no_gaps = _span(column) == column.present
    expected_equal_pairs = column.present**2 / 2 / _span(column)
    return (has_no_gaps and column.present >= _SHORTEST_COUNTER) or expected_equal_pairs > _TELLING_REPEATS


def _is_long_serial_number(column: Evidence) -> bool:
    are_long_and_alike = column.facts.low >= _LONG_NUMBER and column.facts.high < 2 * column.facts.low
    return are_long_and_alike and column.distinct == column.present > _SHORTEST_COUNTER


def _is_code_of_a_text(column: Evidence, columns: Sequence[Evidence]) -> bool:
    """Whether each number goes with one text of a column nearby, and each text with one number.

    So does a product's price in a log of orders. The two must also share their name, or the numbers be a numbering.
    """
    if column.rows_per_value < 2 or column.distinct <= 2 or column.mentions("names.amount"):
        return False
    for other in neighbours(column, columns, _REACH_OF_TEXT):
        could_match = other.column.kind == "text" or (other.is_category and other.distinct == column.distinct)
        if not could_match:
            continue
        is_long_numbering = column.distinct >= _FEWEST_UNNAMED_CODES and is_numbering(column)
        shares_name = thing_named(column.own_name) == thing_named(other.own_name)
        if (is_long_numbering or shares_name) and Pairing(column, other).is_one_to_one:
            return True
    return False


def thing_named(name: Name) -> str:
    """What "Crop", "Crop no" and "Crop name" share."""
    return name.without("names.number").without("names.code").without("names.text").joined
