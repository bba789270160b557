"""What each line of a log brought in: a column of totals, or a quantity times a price."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from core.base.arrays import Indices, Vector
from core.prepare.offers import groups
from core.prepare.offers.columns import is_called
from core.prepare.offers.logs import SLIP_SHARE, Log
from core.prepare.offers.things import Thing
from core.prepare.roles.evidence import Evidence
from core.prepare.styles import style_of
from core.steps.currencies import is_converted, names_currencies
from core.steps.references import reference

#: A line's total may be rounded by this share, and so many lines may differ for a discount or the like.
_ROUNDING = 0.01
_EXCEPTIONS_SHARE = 0.3
#: A product is looked for among so many columns, since the work grows with their cube.
_MOST_FACTORS = 6
#: Most lines are for no more pieces than this.
_USUAL_QUANTITY = 12
#: Money has a long tail: its mean is this many times its median, or more.
_LONG_TAIL = 1.1
#: Orders of several lines, and products that come back, show a pattern once there are so many.
_FEWEST_GROUPS = 5
#: On logarithmic scales, a total grows with the quantity by a slope of 1, and the price of a piece by 0 or less. The
#: slope must be above this by so many standard errors, and the quantities must vary by more than rounding.
_SLOPE_OF_A_TOTAL = 0.6
_STANDARD_ERRORS = 3
_LEAST_SPREAD = 1

_PERCENT = 100

_NOT_SALES = ("logs.side_amount", "logs.discount", "logs.profit", "logs.return", "logs.undone")
_ADDING_UP = ("logs.sales", "logs.amount", "logs.quantity", "logs.usage", "logs.profit", "logs.side_amount")


@dataclass(frozen=True, kw_only=True)
class Sale:
    #: A column of totals, or the price of one piece.
    money: Evidence
    quantity: Evidence | None
    is_per_piece: bool = False
    #: The share or the percentage that comes off a quantity times a price.
    discount: Evidence | None = None
    #: In an account's log, the column of what came in. `money` is then what went out.
    money_in: Evidence | None = None
    #: Whether the columns' names say that it is money.
    is_named: bool = True
    #: The column that has it for each order, once the lines are rolled up to those.
    summed_as: str | None = None

    @property
    def factors(self) -> list[Evidence]:
        return [self.quantity, self.money] if self.quantity and self.is_per_piece else [self.money]

    @property
    def formula(self) -> str:
        if self.summed_as:
            return reference(self.summed_as)
        product = " * ".join(reference(column.name) for column in self.factors)
        if not self.discount:
            return product
        share = f"IFBLANK({reference(self.discount.name)}, 0)"
        if _is_in_hundredths(self.discount):
            share = f"{share} / {_PERCENT}"
        return f"{product} * (1 - {share})"

    def values(self, rows: Indices) -> Vector:
        """For these of the table's rows."""
        product = np.prod([numbers_of(column)[rows] for column in self.factors], axis=0)
        if not self.discount:
            return product
        whole = _PERCENT if _is_in_hundredths(self.discount) else 1
        return product * (1 - np.nan_to_num(numbers_of(self.discount)[rows]) / whole)


def sale_in(log: Log) -> Sale | None:
    own = _own_amounts(log)
    if payments := _payments_among(own, log):
        return payments
    price = next((column for column in own if _is_price(column)), None)
    quantity = _quantity_among(own, log, has_price=price is not None)
    totals = [column for column in own if column is not quantity and _is_total(column, log)]
    of_lines = [column for column in totals if not is_of_whole_orders(column, log)]
    if of_lines:
        return Sale(money=min(_converted(of_lines, log) or of_lines, key=_total_rank), quantity=quantity)
    if log.is_panel and not quantity:
        return None
    if price and quantity:
        return _named_product(own, log, price=price, quantity=quantity)
    if price and (log.thing == Thing.CUSTOMER or log.order):
        return Sale(money=price, quantity=None)
    return _unnamed_sale([column for column in own if column not in totals], log, quantity)


def sale_of_whole_orders(log: Log) -> Sale | None:
    """By a total that each of an order's lines repeats. It must not be summed over them."""
    totals = [column for column in _own_amounts(log) if _is_total(column, log) and is_of_whole_orders(column, log)]
    return Sale(money=min(totals, key=_total_rank), quantity=None) if totals else None


def is_state(column: Evidence) -> bool:
    """Whether it is a rate, a balance or a level, of which a sum means nothing."""
    is_percentage = "%" in column.name or style_of(column.column) == "percent"
    return is_percentage or any(is_called(column, kind) for kind in ("logs.rate", "logs.running", "logs.level"))


def adds_up(column: Evidence) -> bool:
    if is_state(column) or _is_price(column) or column.is_named("long_tables.value"):
        return False
    return any(is_called(column, kind) for kind in _ADDING_UP)


def numbers_of(column: Evidence) -> Vector:
    assert column.column.values is not None
    return column.column.values


def _own_amounts(log: Log) -> list[Evidence]:
    amounts = [column for column in log.amounts if column.is_number and not is_state(column)]
    return [column for column in amounts if not any(is_called(column, kind) for kind in _NOT_SALES)]


def _payments_among(amounts: Sequence[Evidence], log: Log) -> Sale | None:
    """An account's log has each amount in one of two columns. A till's may have "Debit card" beside its total."""
    money_out = next((column for column in amounts if is_called(column, "logs.money_out")), None)
    money_in = next((column for column in amounts if is_called(column, "logs.money_in")), None)
    if not money_out or not money_in or money_out is money_in or money_out.facts.low < 0:
        return None
    if any(_is_total(column, log) for column in amounts if column not in (money_out, money_in)):
        return None
    has_both = (log.sample.numbers(money_out) > 0) & (log.sample.numbers(money_in) > 0)
    return Sale(money=money_out, quantity=None, money_in=money_in) if has_both.mean() <= SLIP_SHARE else None


def _discount_rate(log: Log) -> Evidence | None:
    """It may be the same for all of a customer's lines. A plain 5 or 10 may as well be money, and a 1 a yes."""
    for column in log.columns.varying:
        if not column.is_number or not is_called(column, "logs.discount") or column.facts.low < 0:
            continue
        is_share = column.facts.high <= 1 and not column.is_whole
        is_percentage = _is_in_hundredths(column) and column.facts.high <= _PERCENT and is_state(column)
        if is_share or is_percentage:
            return column
    return None


def _is_in_hundredths(rate: Evidence) -> bool:
    return rate.facts.high > 1


def _is_price(column: Evidence) -> bool:
    """A "Sales price" is one, and a "Total price" is not."""
    is_total = is_called(column, "logs.whole_price")
    return is_called(column, "logs.price") and not is_total and not is_called(column, "logs.list_price")


def _is_total(column: Evidence, log: Log) -> bool:
    if is_called(column, "logs.price"):
        return is_called(column, "logs.whole_price")
    if is_called(column, "logs.quantity") or is_called(column, "logs.usage"):
        return False
    if is_called(column, "logs.sales"):
        return True
    # Elsewhere, a "Value" may be a temperature, and "Total cases" are no money.
    if log.thing == Thing.CUSTOMER or log.order:
        return is_called(column, "logs.amount")
    is_named = column.is_named("logs.amount") or (not log.is_panel and column.own_name.ends_with("logs.amount"))
    return is_named and not is_called(column, "long_tables.value")


def _converted(totals: Sequence[Evidence], log: Log) -> list[Evidence]:
    """Where the lines are in several currencies, the totals that are in one."""
    for column in log.columns.varying:
        if column.is_category and column.distinct > 1 and names_currencies(column.name):
            return [total for total in totals if is_converted(total.name, column.column.categories.levels)]
    return []


def _total_rank(column: Evidence) -> tuple[bool, ...]:
    is_mostly_blank = column.present < column.rows / 2
    is_sure = is_called(column, "logs.sales") or is_called(column, "logs.price")
    return is_mostly_blank, not is_sure, not column.is_named("logs.amount")


def _quantity_among(amounts: Sequence[Evidence], log: Log, *, has_price: bool) -> Evidence | None:
    named = [column for column in amounts if is_called(column, "logs.quantity") and not _is_price(column)]
    if named or not has_price:
        return next(iter(named), None)
    # Beside a price, an "Amount" may be how many.
    return next((column for column in amounts if _is_few_pieces(column, log) and adds_up(column)), None)


def _is_few_pieces(column: Evidence, log: Log) -> bool:
    pieces = _present(log.sample.numbers(column))
    return column.is_whole and bool((pieces == 1).any() and 1 <= np.median(pieces) <= _USUAL_QUANTITY)


def is_of_whole_orders(column: Evidence, log: Log) -> bool:
    """Whether each of an order's lines repeats the order's total, so that a sum would count it several times."""
    if not log.order:
        return False
    orders = log.sample.codes(log.order)
    if log.thing == Thing.CUSTOMER:
        orders = groups.crossed(log.key_codes, orders)
    # An amount that is the same for all of a customer's lines may be a subscription's.
    return _is_fixed_by(orders, column, log) and log.varies(column)


def _is_fixed_by(codes: Indices, column: Evidence, log: Log) -> bool:
    values = log.sample.codes(column)
    repeating = groups.repeating(codes, values)
    return repeating >= _FEWEST_GROUPS and groups.varying_share(codes, values) <= SLIP_SHARE


def _named_product(amounts: Iterable[Evidence], log: Log, *, price: Evidence, quantity: Evidence) -> Sale:
    """A column that holds the product is taken, whatever it is called."""
    others = (column for column in amounts if column not in (price, quantity))
    total = next((column for column in others if _is_product(column, (price, quantity), log)), None)
    is_per_piece = total is None and not _grows_with(quantity, price, log)
    discount = _discount_rate(log) if is_per_piece else None
    return Sale(money=total or price, quantity=quantity, is_per_piece=is_per_piece, discount=discount)


def _grows_with(quantity: Evidence, price: Evidence, log: Log) -> bool:
    """Whether a "Price" is for all the pieces: among one key's lines, twice as many then cost twice as much."""
    pieces = np.abs(log.sample.numbers(quantity))
    money = np.abs(log.sample.numbers(price))
    is_known = (pieces > 0) & (money > 0) & (log.key_codes >= 0)
    keys = groups.codes_of(log.key_codes[is_known].astype(float))
    more_pieces = _from_their_means(np.log(pieces[is_known]), keys)
    more_money = _from_their_means(np.log(money[is_known]), keys)
    spread = more_pieces @ more_pieces
    freedom = len(keys) - groups.count(keys) - 1
    if spread < _LEAST_SPREAD or freedom < _FEWEST_GROUPS:
        return False
    slope = more_pieces @ more_money / spread
    error = np.sqrt(((more_money - slope * more_pieces) ** 2).sum() / freedom / spread)
    return bool(slope - _STANDARD_ERRORS * error > _SLOPE_OF_A_TOTAL)


def _from_their_means(values: Vector, codes: Indices) -> Vector:
    return values - groups.means(codes, values)[codes]


def _is_product(total: Evidence, factors: tuple[Evidence, Evidence], log: Log) -> bool:
    first, second = map(log.sample.numbers, factors)
    # A factor of 1 shows nothing.
    is_telling = (np.abs(first) != 1) & (np.abs(second) != 1) & (np.abs(first * second) > 0)
    is_close = np.isclose(np.abs(log.sample.numbers(total)), np.abs(first * second), rtol=_ROUNDING)[is_telling]
    return len(is_close) >= _FEWEST_GROUPS and bool(is_close.mean() > 1 - _EXCEPTIONS_SHARE)


def _unnamed_sale(amounts: Sequence[Evidence], log: Log, quantity: Evidence | None) -> Sale | None:
    """By the values alone, as in a language that the vocabulary lacks."""
    if log.is_panel or not (log.order or log.thing in (Thing.CUSTOMER, Thing.UNKNOWN)):
        return None
    unknown = [column for column in amounts if not _is_known_as_something_else(column)]
    pieces = quantity or next((column for column in unknown if _is_few_pieces(column, log)), None)
    money = [column for column in unknown if column is not pieces and column.distinct > _USUAL_QUANTITY]
    if pieces:
        for total, price in permutations(money[:_MOST_FACTORS], 2):
            if _is_product(total, (price, pieces), log):
                return Sale(money=total, quantity=pieces, is_named=False)
    prices = [column for column in money if _goes_with_a_product(column, log)]
    totals = [column for column in money if column not in prices and _has_long_tail(column, log)]
    if totals:
        return Sale(money=totals[0], quantity=quantity, is_named=False)
    if prices:
        return Sale(money=prices[0], quantity=pieces, is_per_piece=pieces is not None, is_named=False)
    return None


def _is_known_as_something_else(column: Evidence) -> bool:
    is_named = is_called(column, "logs.price") or is_called(column, "names.amount")
    return is_named or adds_up(column) or style_of(column.column) != "number"


def _goes_with_a_product(column: Evidence, log: Log) -> bool:
    others = [other for other in log.identities if other not in (*log.keys, log.order, column)]
    return any(_is_fixed_by(log.sample.codes(other), column, log) for other in others if log.varies(other))


def _has_long_tail(column: Evidence, log: Log) -> bool:
    values = _present(log.sample.numbers(column))
    return bool(0 < _LONG_TAIL * np.median(values) <= values.mean())


def _present(values: Vector) -> Vector:
    """A lone 0 stands in for none."""
    present = values[~np.isnan(values)]
    return present if len(present) else np.zeros(1)
