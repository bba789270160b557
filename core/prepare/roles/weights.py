"""Survey weights, which say how many people a row stands for, as against what a body or a parcel weighs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from core.prepare.facts import ColumnFacts
from core.prepare.roles.evidence import Evidence, evidence_of
from core.prepare.roles.names import entries
from core.prepare.roles.questions import has_questions
from core.table.table import Table

#: Weights are scaled to a mean of 1. It is off by this much once they are rounded, or a few rows are gone.
_ROUNDING = 0.01
#: It is off by up to this much in a part of the sample.
_SUBSAMPLE = 0.15
#: Bodies and a laboratory's samples vary by less than this share of their mean, which is under this in usual units.
_BODY_VARIATION = 0.35
_HEAVIEST_BODY = 500
#: What is heavier, as cattle are, varies by less than this. Weights that add up to a population vary by more.
_CATTLE_VARIATION = 0.2
#: Babies weigh more than this on average.
_LIGHTEST_BODY = 2.5
#: Replicate weights, from which standard errors are worked out, come in dozens.
_FEWEST_REPLICATES = 10


class _Company(NamedTuple):
    """What the table's other columns say of its weights."""

    has_sizes: bool
    has_earlier_weight: bool
    has_questions: bool
    #: Beside "x" or "h", a "w" is a coordinate or a width.
    has_other_initials: bool


def survey_weights(table: Table, facts: Mapping[str, ColumnFacts]) -> list[str]:
    """The columns that could be the case weight, in the table's order. Replicate weights are not among them."""
    columns = evidence_of(table, facts)
    weights = find_weights(columns)
    replicates = set(find_replicates(columns, weights))
    return [column.name for column in weights if column not in replicates]


def find_weights(columns: Sequence[Evidence]) -> list[Evidence]:
    """`columns` are all of the table's."""
    named = [column for column in columns if _could_be_weight(column)]
    if not named:
        return []
    company = _Company(
        has_sizes=any(name.mentions("weights.size") for column in columns for name in column.short_names),
        has_earlier_weight=any(column.mentions("weights.earlier") for column in named),
        has_questions=has_questions(columns),
        has_other_initials=any(_is_a_letter(column) and column not in named for column in columns),
    )
    return [column for column in named if _is_weight(column, company)]


def find_replicates(columns: Sequence[Evidence], weights: Sequence[Evidence]) -> list[Evidence]:
    """A long numbered run of columns that are of about a weight's size, such as "repwt1" to "repwt80"."""
    if not weights:
        return []
    runs = defaultdict(list)
    for column in columns:
        stem = column.own_name.unnumbered
        is_numbered = stem is not column.own_name
        if is_numbered and any(
            0.5 * weight.facts.mean < column.facts.mean < 2 * weight.facts.mean for weight in weights
        ):
            runs[stem.joined].append(column)
    endings = tuple(entries("weights.replicate_ending"))
    return [
        column
        for stem, run in runs.items()
        if len(run) >= _FEWEST_REPLICATES and stem.endswith(endings)
        for column in run
    ]


def _could_be_weight(column: Evidence) -> bool:
    if not column.is_number:
        return False
    if column.column.meaning.purpose == "weight":
        return True
    if not column.facts.low >= 0 or column.is_scale or column.is_zero_or_one:
        return False
    if column.is_named("names.weight_initial"):
        return True
    return column.mentions("names.weight") or column.mentions("names.survey_weight") or _has_weight_in_a_word(column)


def _is_a_letter(column: Evidence) -> bool:
    return len(column.name) == 1 and column.name.isascii()


def _has_weight_in_a_word(column: Evidence) -> bool:
    """As "hhwgt" and "wtfinal" have."""
    letters = tuple(entries("names.weight_letters"))
    word = column.own_name.unnumbered.joined
    return word.endswith(letters) or word.startswith(letters)


def _is_weight(column: Evidence, company: _Company) -> bool:
    if column.column.meaning.purpose == "weight":
        return True
    if column.column.meaning.wording.unit or column.mentions("weights.unit"):
        return False
    if column.mentions("names.survey_weight"):
        return True
    if column.mentions("weights.weighed") or column.mentions("weights.earlier"):
        return False
    if column.is_named("names.weight_initial") and not column.mentions("names.weight"):
        if company.has_questions:
            return _has_mean_of_one(column, _SUBSAMPLE)
        return _has_mean_of_one(column, _ROUNDING) and not company.has_other_initials
    if any(name.subject.ends_with("weights.likely") for name in column.short_names) and not company.has_earlier_weight:
        # Statistical agencies write "FINALWT", and laboratories "Final weight".
        is_one_word = len(column.own_name.unnumbered.words) == 1
        return is_one_word or _has_mean_of_one(column, _SUBSAMPLE) or not _varies_as_bodies_do(column)
    is_plainly_named = any(name.without("weights.qualifier").is_one_of("names.weight") for name in column.names)
    if not is_plainly_named or company.has_sizes:
        return _has_mean_of_one(column, _ROUNDING)
    could_be_of_respondents = column.is_whole or _LIGHTEST_BODY < column.facts.mean < _HEAVIEST_BODY
    return _has_mean_of_one(column, _SUBSAMPLE) or (company.has_questions and not could_be_of_respondents)


def _has_mean_of_one(column: Evidence, tolerance: float) -> bool:
    return not column.is_whole and abs(column.facts.mean - 1) <= tolerance


def _varies_as_bodies_do(column: Evidence) -> bool:
    mean = column.facts.mean
    most_variation = _BODY_VARIATION if mean < _HEAVIEST_BODY else _CATTLE_VARIATION
    return bool(np.std(column.sampled_values) < most_variation * mean)
