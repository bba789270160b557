"""Short ways to build sqlglot's expression trees. Importing this loads sqlglot.

sqlglot's own operators copy both of their sides, which makes a long sum quadratic. These copy nothing, so one node
may stand in several places, and a tree that is made of them must be printed but never changed in place.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from sqlglot import exp

Node = exp.Expr
#: A condition, and the value where it holds.
Branch = tuple[Node, Node]

#: Databases limit how deep an expression may nest, so a longer sum is bracketed in runs of this many terms.
MOST_TERMS = 120


def number(value: float) -> Node:
    """With an exponent, so that no database takes it for an integer."""
    digits = repr(abs(float(value)))
    literal = exp.Literal(this=digits if "e" in digits else digits + "e0", is_string=False)
    return exp.Neg(this=literal) if value < 0 else literal


def whole(value: int) -> Node:
    return exp.Literal.number(value)


def call(function: str, *arguments: Node) -> Node:
    """A function that is printed under this name in every dialect."""
    return exp.Anonymous(this=function, expressions=list(arguments))


def cast(value: Node, kind: str) -> Node:
    return exp.Cast(this=value, to=exp.DataType(this=exp.DataType.Type[kind]))


def case(branches: Iterable[Branch], otherwise: Node | None = None) -> Node:
    """The value of the first branch that holds. Without `otherwise` it is NULL if none does."""
    ifs = [exp.If(this=condition, true=value) for condition, value in branches]
    if not ifs:
        return otherwise or exp.Null()
    return exp.Case(ifs=ifs, default=otherwise)


def when(condition: Node, value: Node, otherwise: Node | None = None) -> Node:
    return case([(condition, value)], otherwise)


def lookup(subject: Node, values: Iterable[tuple[Node, Node]]) -> Node:
    """The value beside the first key that equals the subject, or NULL."""
    return exp.Case(this=subject, ifs=[exp.If(this=key, true=value) for key, value in values])


def first_present(*values: Node) -> Node:
    return exp.Coalesce(this=values[0], expressions=list(values[1:])) if values[1:] else values[0]


def is_null(value: Node) -> Node:
    return exp.Is(this=value, expression=exp.Null())


def is_present(value: Node) -> Node:
    return exp.Not(this=is_null(value))


def is_among(value: Node, choices: Sequence[Node]) -> Node:
    return exp.In(this=value, expressions=list(choices)) if choices[1:] else equal(value, choices[0])


def equal(left: Node, right: Node) -> Node:
    return exp.EQ(this=left, expression=right)


def unequal(left: Node, right: Node) -> Node:
    return exp.NEQ(this=left, expression=right)


def below(left: Node, right: Node) -> Node:
    return exp.LT(this=left, expression=right)


def between(value: Node, low: Node, high: Node) -> Node:
    return exp.Between(this=value, low=low, high=high)


def negated(condition: Node) -> Node:
    return exp.Not(this=exp.Paren(this=condition))


def all_of(*conditions: Node) -> Node:
    bracketed = (exp.Paren(this=part) if isinstance(part, exp.Or) else part for part in conditions)
    return reduce(lambda left, right: exp.And(this=left, expression=right), bracketed)


def any_of(*conditions: Node) -> Node:
    return reduce(lambda left, right: exp.Or(this=left, expression=right), conditions)


def plus(left: Node, right: Node) -> Node:
    return exp.Add(this=left, expression=_bracketed_sum(right))


def minus(left: Node, right: Node) -> Node:
    return exp.Sub(this=left, expression=_bracketed_sum(right))


def shifted(value: Node, by: float) -> Node:
    """`value + by`, as one would write it."""
    if not by:
        return value
    return plus(value, number(by)) if by > 0 else minus(value, number(-by))


def times(left: Node, right: Node) -> Node:
    return exp.Mul(this=_bracketed_sum(left), expression=_bracketed(right))


def divided(left: Node, right: Node) -> Node:
    """One side must be a double, or some databases would round."""
    return exp.Div(this=_bracketed_sum(left), expression=_bracketed(right), typed=True)


def total(terms: Sequence[Node]) -> Node:
    """The sum of at least one term. Up to MOST_TERMS are added strictly from left to right."""
    while len(terms) > MOST_TERMS:
        terms = [total(terms[first : first + MOST_TERMS]) for first in range(0, len(terms), MOST_TERMS)]
    return reduce(plus, terms)


def part_of(text: Node, start: int, length: int) -> Node:
    """`start` counts from 1."""
    return exp.Substring(this=text, start=whole(start), length=whole(length))


def joined(*texts: Node) -> Node:
    return reduce(lambda left, right: exp.DPipe(this=left, expression=right), texts)


def _bracketed_sum(node: Node) -> Node:
    return exp.Paren(this=node) if isinstance(node, exp.Add | exp.Sub) else node


def _bracketed(node: Node) -> Node:
    return exp.Paren(this=node) if isinstance(node, exp.Add | exp.Sub | exp.Mul | exp.Div) else node
