"""A table seen as a log: the lines of each key, their date and their order number."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from core.base.arrays import Indices
from core.prepare.offers import groups
from core.prepare.offers.columns import Columns, is_called
from core.prepare.offers.sampling import sample_by
from core.prepare.offers.things import Form, Identity, Thing
from core.prepare.roles.evidence import Evidence

#: Real logs have slips: a customer whose birthday was corrected, an order that was entered over midnight.
SLIP_SHARE = 0.05
#: Without a telling name, an order number must show in its lines: so many orders have several.
_FEWEST_LONG_ORDERS = 5
#: In a panel, the lines fill this share of the grid of keys and times.
_FILLED_SHARE = 0.7
#: A few keen customers fill much of it too, and so do the short runs of a few days. They must fill this share.
_FULL_SHARE = 0.9
FEWEST_PANEL_TIMES = 3
_FEWEST_KEYS_AT_A_TIME = 2


class Log:
    """Any table can be seen so, by any keys. What it lacks is None."""

    def __init__(self, columns: Columns, identities: Mapping[Evidence, Identity], keys: Sequence[Evidence]) -> None:
        self.columns = columns
        self.identities = identities
        self.keys = keys
        self.sample = sample_by(columns, keys, then_by=[*columns.times, *columns.amounts])
        whole = np.zeros(len(self.sample.rows), int)
        #: The key of each of the sample's lines.
        self.key_codes = groups.crossed(whole, *map(self.sample.day_codes, keys))

    def with_columns(self, columns: Columns) -> "Log":
        """The same log, once steps have changed the cells of some columns."""
        identities = {columns.named[column.name]: identity for column, identity in self.identities.items()}
        return Log(columns, identities, [columns.named[key.name] for key in self.keys])

    @property
    def thing(self) -> Thing:
        """What each key stands for."""
        known = [self.identities[key].thing for key in self.keys if key in self.identities]
        return min(known, default=Thing.OTHER)

    def varies(self, column: Evidence) -> bool:
        """Whether it is about the lines, and not about their key."""
        return groups.varying_share(self.key_codes, self.sample.codes(column)) > SLIP_SHARE

    def holds(self, column: Evidence) -> bool:
        """Whether each of its values lies within one key."""
        return groups.varying_share(self.sample.codes(column), self.key_codes) <= SLIP_SHARE

    def identifying(self, thing: Thing) -> list[Evidence]:
        """The columns other than the keys that identify these things, the surest first."""
        found = [column for column, identity in self.identities.items() if identity.thing == thing]
        others = [column for column in found if column not in self.keys]
        return sorted(others, key=lambda column: self.identities[column].form)

    @cached_property
    def amounts(self) -> list[Evidence]:
        """The numbers that are about the lines. Where no key has several lines, all are."""
        named = [column for column, identity in self.identities.items() if identity.form != Form.SILENT]
        amounts = [column for column in self.columns.amounts if column not in (*self.keys, *named, self.order)]
        return [column for column in amounts if not self._is_of_the_key(column)] or amounts

    def _is_of_the_key(self, column: Evidence) -> bool:
        """As a shop's floor area is. A column that is 0 in nearly all lines varies for few keys too, and is not."""
        codes = self.sample.codes(column)
        is_nearly_constant = groups.sizes(codes).max(initial=0) > (1 - SLIP_SHARE) * len(codes)
        return groups.follows(codes, self.key_codes) or not (is_nearly_constant or self.varies(column))

    @cached_property
    def date(self) -> Evidence | None:
        """When each line happened. Its days can be counted."""
        dates = [column for column in self.event_dates if self.sample.days(column) is not None]
        return min(dates, key=self._date_rank, default=None)

    @cached_property
    def time_codes(self) -> Indices | None:
        """The lines of one moment: by their date and time, or else by their periods together."""
        if self.date:
            clocks = [column for column in self.event_dates if self.sample.days(column) is None]
            times = [self.date, *clocks]
        else:
            times = [column for column in (*self.event_dates, *self.columns.periods) if column not in self.keys]
        return groups.crossed(*map(self.sample.codes, times)) if times else None

    @cached_property
    def has_one_line_at_a_time(self) -> bool:
        if self.time_codes is None:
            return False
        return groups.mean_size(groups.crossed(self.key_codes, self.time_codes)) <= 1 + SLIP_SHARE

    @cached_property
    def is_panel(self) -> bool:
        """Whether the keys have lines at nearly all times, as in weekly sales or hourly readings."""
        if self.time_codes is None or self.order:
            return False
        keys = groups.count(self.key_codes)
        cells = groups.count(groups.crossed(self.key_codes, self.time_codes))
        if cells < FEWEST_PANEL_TIMES * keys:
            return False
        filled_share = cells / max(keys * groups.count(self.time_codes), 1)
        if self.thing == Thing.CUSTOMER:
            return self.has_one_line_at_a_time and filled_share >= _FULL_SHARE
        return filled_share >= _FILLED_SHARE or self._have_unbroken_runs()

    def _have_unbroken_runs(self) -> bool:
        """Shops open and sensors fail, so each key may have its own first and last day."""
        if not self.date or self.time_codes is None or not self.has_one_line_at_a_time:
            return False
        # Keys that follow one another are seasons or the like.
        if groups.mean_size(self.time_codes) < _FEWEST_KEYS_AT_A_TIME:
            return False
        days = self.sample.day_codes(self.date)
        firsts, lasts = groups.extremes(self.key_codes, np.where(days < 0, np.nan, days))
        spanned = np.nansum(lasts - firsts + 1)
        return bool(groups.count(groups.crossed(self.key_codes, days)) >= _FULL_SHARE * spanned)

    @cached_property
    def order(self) -> Evidence | None:
        """The order number."""
        named = [column for column in self.identifying(Thing.ORDER) if self._could_number_orders(column)]
        if named:
            return named[0]
        unnamed = [column for column in self.identifying(Thing.UNKNOWN) if self._shows_orders(column)]
        return min(unnamed, key=lambda column: groups.count(self.sample.codes(column)), default=None)

    @cached_property
    def event_dates(self) -> list[Evidence]:
        return [column for column in self.columns.dates if column not in self.keys and self._may_date_events(column)]

    def _may_date_events(self, column: Evidence) -> bool:
        """A customer who has several dates of registration registers for things."""
        return not is_called(column, "logs.life_date") or (self.thing == Thing.CUSTOMER and self.varies(column))

    def _date_rank(self, column: Evidence) -> tuple[object, ...]:
        """Where the names do not tell, an order is dated more often than its delivery, and earlier."""
        days = self.sample.days(column)
        assert days is not None
        is_mostly_blank = np.isnan(days).mean() > 1 / 2
        return (
            not self.varies(column),
            is_mostly_blank,
            is_called(column, "logs.life_date"),
            is_called(column, "logs.later_date"),
            not is_called(column, "logs.event_date"),
            -self._fineness(column),
            np.nanmean(days),
        )

    def _fineness(self, column: Evidence) -> int:
        """A day tells more than the month or the week that it lies in."""
        codes = self.sample.day_codes(column)
        others = [self.sample.day_codes(other) for other in self.event_dates if other is not column]
        return sum(groups.count(other) < groups.count(codes) and groups.follows(other, codes) for other in others)

    def _could_number_orders(self, column: Evidence) -> bool:
        """Each shop or customer may count its own orders from 1, so a number need only have one date for each key."""
        codes = self.sample.codes(column)
        is_mostly_blank = np.mean(codes < 0) > 1 / 2
        if is_mostly_blank or self.identities[column].form == Form.NAMED:
            return False
        orders = groups.crossed(self.key_codes, codes)
        if self.date and not self._have_one_date(orders):
            return False
        # "Payment" and "Purchase" may hold a few kinds.
        return self.identities[column].form == Form.MARKED or groups.count(codes) > groups.count(orders) / 2

    def _shows_orders(self, column: Evidence) -> bool:
        """Whether its values lie within the keys, and each has one date."""
        codes = self.sample.codes(column)
        if not self.date or np.count_nonzero(groups.sizes(codes) > 1) < _FEWEST_LONG_ORDERS:
            return False
        return self.holds(column) and self.varies(column) and self._have_one_date(codes)

    def _have_one_date(self, orders: Indices) -> bool:
        assert self.date
        dates = groups.variety(orders, self.sample.day_codes(self.date))
        return bool(np.count_nonzero(dates > 1) <= 2 * SLIP_SHARE * np.count_nonzero(dates))
