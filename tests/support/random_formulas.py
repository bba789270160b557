"""Random formulas, each with its values as plain Python works them out."""

import math
import operator
import random
from datetime import date, timedelta
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Decimal
from typing import NamedTuple

ROWS = 12
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: a / b if b else None}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Formula(NamedTuple):
    text: str
    values: list


def _column(rng, choices):
    return [rng.choice([None, *choices]) for _ in range(ROWS)]


def _formula(pattern, function, *parts, takes_blanks=False):
    rows = zip(*(part.values for part in parts), strict=True)
    values = [function(*row) if takes_blanks or None not in row else None for row in rows]
    return Formula(pattern.format(*(part.text for part in parts)), values)


def _rounded(number, digits, mode):
    """A spreadsheet sees 15 digits."""
    return float(Decimal(f"{number:.15g}").quantize(Decimal(1).scaleb(-digits), mode))


def _key(value):
    return value.lower() if isinstance(value, str) else value


def _filled(*values):
    return [value for value in values if value is not None]


class Maker:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        days = [date(1969, 12, 1) + timedelta(rng.randrange(25_000)) for _ in range(6)]
        self.columns = {
            "a": _column(rng, [0.0, 1.0, -2.5, 7.0, 1250.75]),
            "b": _column(rng, [0.0, -1.0, 3.0, 0.125, 12.0]),
            "s": _column(rng, ["North", "NORTH", "east", "50%", "it's", "张三"]),
            "t": _column(rng, ["north", "East", "n", "_", "三"]),
            "d": _column(rng, days),
            "e": _column(rng, days),
        }

    def any(self, depth=4):
        return self.rng.choice([self.number, self.number, self.text, self.date, self.flag])(depth)

    def _named(self, names):
        name = self.rng.choice(names)
        return Formula(f"[{name}]", self.columns[name])

    def _choice(self, kind, depth):
        if self.rng.random() < 0.3:
            first = lambda *values: next(iter(_filled(*values)), None)  # noqa: E731
            return _formula("IFBLANK({}, {})", first, kind(0), kind(depth), takes_blanks=True)
        pattern = self.rng.choice(["IF({}, {}, {})", "IF {} THEN {} ELSE {} END"])
        parts = (self.condition(depth), kind(depth), kind(depth))
        return _formula(pattern, lambda holds, one, other: one if holds else other, *parts, takes_blanks=True)

    def flag(self, depth):
        return _formula("({})", float, self.condition(depth))

    def number(self, depth):
        if not depth:
            constant = self.rng.choice([0.0, 2.0, 3.0, 0.1, -4.0])
            return self._named("ab") if self.rng.random() < 0.7 else Formula(f"{constant:g}", [constant] * ROWS)
        depth -= 1
        sign = self.rng.choice(list(_ARITHMETIC))

        def several(name, function):
            of_filled = lambda *values: function(_filled(*values))  # noqa: E731
            return _formula(name + "({}, {})", of_filled, self.number(depth), self.number(0), takes_blanks=True)

        makers = [
            *[lambda: _formula(f"({{}} {sign} {{}})", _ARITHMETIC[sign], self.number(depth), self.number(depth))] * 4,
            lambda: _formula("-ABS({})", lambda x: -abs(x), self.number(depth)),
            lambda: _formula("SQRT({})", lambda x: math.sqrt(x) if x >= 0 else None, self.number(depth)),
            lambda: _formula("ROUND({}, 1)", lambda x: _rounded(x, 1, ROUND_HALF_UP), self.number(depth)),
            lambda: _formula("INT({})", lambda x: _rounded(x, 0, ROUND_FLOOR), self.number(depth)),
            lambda: _formula("MOD({}, {})", lambda x, y: x % y if y else None, self._named("a"), self._named("b")),
            lambda: several("MAX", lambda values: max(values, default=None)),
            lambda: several("SUM", lambda values: float(sum(values))),
            lambda: _formula("LEN({})", lambda text: float(len(text or "")), self.text(depth), takes_blanks=True),
            lambda: _formula("MONTH({})", lambda when: float(when.month), self.date(depth)),
            lambda: _formula("({} - {})", lambda x, y: float((x - y).days), self.date(depth), self.date(0)),
            lambda: self._choice(self.number, depth),
            lambda: self.flag(depth),
        ]
        return self.rng.choice(makers)()

    def text(self, depth):
        if not depth:
            return self._named("st") if self.rng.random() < 0.8 else Formula('"Nor"', ["Nor"] * ROWS)
        depth -= 1
        joined = lambda *texts: "".join(_filled(*texts)) or None  # noqa: E731
        makers = [
            lambda: _formula("({} & {})", joined, self.text(depth), self.text(depth), takes_blanks=True),
            lambda: _formula("LEFT({}, 3)", lambda text: text[:3], self.text(depth)),
            lambda: _formula("RIGHT({}, 2)", lambda text: text[-2:], self.text(depth)),
            lambda: _formula("UPPER({})", str.upper, self.text(depth)),
            lambda: _formula("YEARMONTH({})", lambda when: f"{when:%Y-%m}", self.date(depth)),
            lambda: _formula("CONCAT({})", lambda x: f"{x:g}", self._named("ab")),
            lambda: self._choice(self.text, depth),
        ]
        return self.rng.choice(makers)()

    def date(self, depth):
        if not depth:
            return self._named("de")
        depth -= 1
        later = lambda when, days: when + timedelta(math.floor(days))  # noqa: E731
        makers = [
            lambda: _formula("({} + {})", later, self.date(depth), self.number(0)),
            lambda: _formula("DATE(YEAR({}), 3, 1)", lambda when: date(when.year, 3, 1), self.date(depth)),
            lambda: self._choice(self.date, depth),
        ]
        return self.rng.choice(makers)()

    def condition(self, depth):
        depth = max(depth - 1, 0)
        kind = self.rng.choice([self.number, self.text, self.date])
        ordered = self.rng.choice([self.number, self.date])
        sign = self.rng.choice(list(_ORDERS))

        def test(pattern, function, *parts):
            return _formula(pattern, function, *parts, takes_blanks=True)

        def of_filled(function):
            return lambda one, other: None not in (one, other) and function(one, other)

        has = of_filled(lambda text, part: part.lower() in text.lower())
        makers = [
            lambda: test("{} = {}", lambda one, other: _key(one) == _key(other), kind(depth), kind(0)),
            lambda: test("{} <> {}", lambda one, other: _key(one) != _key(other), kind(0), kind(depth)),
            lambda: test(f"{{}} {sign} {{}}", of_filled(_ORDERS[sign]), ordered(depth), ordered(0)),
            lambda: test("ISBLANK({})", lambda value: value is None, kind(depth)),
            lambda: test("CONTAINS({}, {})", has, self.text(depth), self.text(0)),
        ]
        if depth:
            makers += [
                lambda: test("({} AND {})", operator.and_, self.condition(depth), self.condition(depth)),
                lambda: test("OR({}, {})", operator.or_, self.condition(depth), self.condition(depth)),
                lambda: test("NOT({})", operator.not_, self.condition(depth)),
            ]
        return self.rng.choice(makers)()
