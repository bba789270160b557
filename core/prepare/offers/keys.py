"""Which column a log should be rolled up by, and whether the table is a log at all."""

from collections.abc import Mapping

from core.prepare.offers import groups
from core.prepare.offers.columns import Columns, is_called
from core.prepare.offers.logs import FEWEST_PANEL_TIMES, Log
from core.prepare.offers.sales import sale_in
from core.prepare.offers.things import Form, Identity, Thing
from core.prepare.roles.evidence import Evidence
from core.prepare.roles.questions import is_background

#: Fewer keys are not worth clustering. Under a name such as "Customer ID", fewer still are surely keys.
_FEWEST_KEYS = 10
_FEWEST_MARKED_CUSTOMERS = 4
#: Most customers of some shops come once. This share of them comes back, or a list of customers has its duplicates.
_RETURNING_SHARE = 0.02
_FEWEST_RETURNING = 3
_LINES_PER_CUSTOMER = 1.1
#: Any other key has so many lines on average, and so many if nothing but its name speaks for it.
_LINES_PER_KEY = 2
_LINES_PER_NAMED_KEY = 5
#: Among more columns, some date, some amount and some code that repeats are there by chance.
_MOST_COLUMNS_IF_UNNAMED = 25
#: Each takes a pass over its column.
_MOST_TRIED = 6


def log_in(columns: Columns, identities: Mapping[Evidence, Identity]) -> Log | None:
    """The table by its best key, if it is a log."""
    candidates = [column for column in by_likelihood(identities) if _has_enough_values(column, identities[column])]
    customers = [column for column in candidates if identities[column].thing == Thing.CUSTOMER]
    tried = []
    for column in customers[:_MOST_TRIED]:
        tried.append(Log(columns, identities, [column]))
        if _do_customers_come_back(tried[-1]):
            return _by_its_id(tried[-1])
    # Only now, since some shops give a customer a new ID for each order, beside a lasting one.
    if log := next(filter(_has_baskets, tried), None):
        return _by_its_id(log)
    if not columns.times or not columns.amounts or any(map(_is_list_of_its_keys, tried)):
        return None

    others = [column for column in candidates if column not in customers and _may_repeat(column)]
    logs = [Log(columns, identities, [column]) for column in others[:_MOST_TRIED]]
    best = min(filter(_is_log_of_others, logs), key=_rank, default=None)
    if best is None or any(_has_a_row_each(column, best) for column in _named_things(identities)):
        return None
    return _by_its_id(best)


def by_likelihood(identities: Mapping[Evidence, Identity]) -> list[Evidence]:
    """The columns that could be a key, by their names and looks alone."""
    keys = [column for column, identity in identities.items() if identity.thing != Thing.LINE]
    return sorted(keys, key=identities.__getitem__)


def _fewest_keys(identity: Identity) -> int:
    return _FEWEST_MARKED_CUSTOMERS if identity == (Thing.CUSTOMER, Form.MARKED) else _FEWEST_KEYS


def _has_enough_values(column: Evidence, identity: Identity) -> bool:
    """As far as is known without a pass over the column. Those of free text are not counted."""
    return not column.distinct or _fewest_keys(identity) <= column.distinct < column.present


def _may_repeat(column: Evidence) -> bool:
    return column.present >= column.rows / 2 and column.rows_per_value >= _LINES_PER_KEY


def _has_enough_keys(log: Log) -> bool:
    return groups.count(log.key_codes) >= _fewest_keys(log.identities[log.keys[0]])


def _is_list_of_its_keys(log: Log) -> bool:
    is_mostly_filled = log.keys[0].present >= log.keys[0].rows / 2
    return is_mostly_filled and groups.mean_size(log.key_codes) < _LINES_PER_CUSTOMER


def _has_baskets(log: Log) -> bool:
    """As one day's till roll has, or a log without dates."""
    return _has_enough_keys(log) and groups.mean_size(log.key_codes) >= _LINES_PER_KEY and _has_named_sale(log)


def _do_customers_come_back(log: Log) -> bool:
    could_be_a_list = groups.mean_size(log.key_codes) < _LINES_PER_CUSTOMER and not log.order
    if could_be_a_list or not _has_enough_keys(log):
        return False
    if occasion := log.date or log.order:
        occasions = log.sample.codes(occasion)
    elif log.time_codes is not None and log.amounts and groups.mean_size(log.key_codes) >= _LINES_PER_KEY:
        occasions = log.time_codes
    else:
        return False
    returning = groups.varying(log.key_codes, occasions)
    return returning >= max(_FEWEST_RETURNING, _RETURNING_SHARE * groups.count(log.key_codes))


def _has_named_sale(log: Log) -> bool:
    sale = sale_in(log)
    return sale is not None and sale.is_named and log.varies(sale.money)


def _is_log_of_others(log: Log) -> bool:
    """The less that a key's name says, the more the lines must show."""
    lines_per_key = groups.mean_size(log.key_codes)
    if not _has_enough_keys(log) or lines_per_key < _LINES_PER_KEY or log.time_codes is None:
        return False
    if not any(map(log.varies, log.amounts)):
        return False
    if log.thing == Thing.ORDER:
        return _has_named_sale(log)
    if groups.varying_share(log.key_codes, log.time_codes) < 1 / 2:
        return False
    form = log.identities[log.keys[0]].form
    if log.thing in (Thing.PRODUCT, Thing.SOURCE) or form == Form.MARKED:
        return _is_log_of_named_things(log)
    if log.columns.is_used_number(log.keys[0]) and not _leads_the_table(log):
        return False
    if not log.date or (len(log.columns.named) > _MOST_COLUMNS_IF_UNNAMED and not _holds_orders(log)):
        return False
    if log.is_panel and log.has_one_line_at_a_time:
        return True
    if log.thing == Thing.UNKNOWN or _holds_orders(log):
        return sale_in(log) is not None
    return _has_named_sale(log)


def _holds_orders(log: Log) -> bool:
    return log.order is not None and log.holds(log.order)


def _is_log_of_named_things(log: Log) -> bool:
    if not log.date:
        is_series = log.has_one_line_at_a_time and groups.mean_size(log.key_codes) >= FEWEST_PANEL_TIMES
        return is_series or _has_named_sale(log)
    if log.is_panel or _has_named_sale(log):
        return True
    # Such lines are people, as the patients of a hospital or the respondents of an interviewer are.
    if any(is_background(column) and log.varies(column) for column in log.columns.varying):
        return False
    if sale_in(log):
        return True
    return groups.mean_size(log.key_codes) >= _LINES_PER_NAMED_KEY and not _is_list_of_priced_things(log)


def _is_list_of_priced_things(log: Log) -> bool:
    """As of houses or used cars, whoever sells them. A product's own prices are its history."""
    if log.thing == Thing.PRODUCT or log.order or not any(is_called(column, "logs.price") for column in log.amounts):
        return False
    return any(_has_a_row_each(column, log) for column in log.identifying(Thing.UNKNOWN))


def _leads_the_table(log: Log) -> bool:
    """Numbers that could as well be amounts are IDs only if they come before all the amounts."""
    others = [column for column in log.columns.amounts if column not in (*log.keys, log.order)]
    return all(column.place > log.keys[0].place for column in others if column not in log.identities)


def _rank(log: Log) -> tuple[object, ...]:
    """Orders lie within a customer, and a customer within a town. A product's orders have other products too."""
    holds_orders = _holds_orders(log)
    is_like_a_customer = log.thing == Thing.UNKNOWN and (holds_orders or sale_in(log) is not None)
    thing = Thing.OTHER if log.thing == Thing.UNKNOWN and not is_like_a_customer else log.thing
    # A product's price is the same in all its lines, so it is not among their amounts.
    varying_amounts = [column for column in log.amounts if column not in log.identities]
    return thing, log.thing, not holds_orders, -len(varying_amounts), groups.mean_size(log.key_codes)


def _named_things(identities: Mapping[Evidence, Identity]) -> list[Evidence]:
    things = (Thing.CUSTOMER, Thing.PRODUCT, Thing.SOURCE)
    return [column for column, identity in identities.items() if identity.thing in things]


def _has_a_row_each(column: Evidence, log: Log) -> bool:
    """Whether the table is a list of these things, as one of staff is, however their managers' IDs repeat."""
    if column in log.keys or column.present < column.rows / 2:
        return False
    if column.distinct:
        return column.rows_per_value < _LINES_PER_CUSTOMER
    if groups.mean_size(log.sample.codes(column)) >= _LINES_PER_CUSTOMER:
        return False
    return _is_list_of_its_keys(Log(log.columns, log.identities, [column]))


def _by_its_id(log: Log) -> Log:
    """Two people may share a name, so an ID that goes with the name is the better key."""
    key = log.keys[0]
    if log.identities[key].form == Form.MARKED or key.is_number or log.thing == Thing.UNKNOWN:
        return log
    names = groups.count(log.key_codes)
    for column in log.identifying(Thing.UNKNOWN):
        ids = log.sample.codes(column)
        if names <= groups.count(ids) <= _LINES_PER_CUSTOMER * names and groups.follows(log.key_codes, ids):
            identities = {**log.identities, column: Identity(log.thing, Form.MARKED)}
            return Log(log.columns, identities, [column])
    return log
