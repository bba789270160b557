"""The SQL that assigners are written in. It is arithmetic alone, which is the same in every dialect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.base.arrays import Vector

#: Parsers limit how deep an expression may nest, so a longer sum is bracketed in runs of this many terms.
MOST_TERMS = 40


@dataclass(frozen=True)
class SqlForm:
    #: Expressions over the prepared columns, by the names that they are to be selected as.
    scores: Mapping[str, str]
    #: An expression over those names: the cluster's number from 1, or NULL for a row that was left out.
    cluster: str


def sql_number(value: float) -> str:
    """With an exponent, so that no database takes it for an integer."""
    text = repr(float(value))
    if "e" not in text:
        text += "e0"
    return f"({text})" if text.startswith("-") else text


def sql_sum(terms: Sequence[str]) -> str:
    while len(terms) > MOST_TERMS:
        runs = (terms[first : first + MOST_TERMS] for first in range(0, len(terms), MOST_TERMS))
        terms = ["(" + " + ".join(run) + ")" for run in runs]
    return " + ".join(terms)


def offsets_from(centre: Vector, inputs: Sequence[str]) -> list[str]:
    return [f"({name} - {sql_number(value)})" for name, value in zip(inputs, centre, strict=True)]


def squares(terms: Sequence[str]) -> list[str]:
    return [f"POWER({term}, 2)" for term in terms]


def squared_distance(centre: Vector, inputs: Sequence[str]) -> str:
    return sql_sum(squares(offsets_from(centre, inputs)))


def lowest_score(scores: Sequence[str], numbers: Sequence[int]) -> str:
    """The number that goes with the lowest of the scores, or of equal ones with the first."""
    lines = ["CASE"]
    for place, (score, number) in enumerate(zip(scores, numbers, strict=True)):
        beats_the_rest = " AND ".join(f"{score} <= {other}" for other in scores[place + 1 :])
        test = beats_the_rest or f"{score} IS NOT NULL"
        lines.append(f"  WHEN {test} THEN {number}")
    return "\n".join([*lines, "END"])
