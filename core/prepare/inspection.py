"""A first look at a whole table: each column's facts, the default recipe, and what to tell the user about a recipe."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import CYCLES_WORTH_A_THREAD, Workers
from core.prepare import advice, meaning_advice
from core.prepare.aggregate_rows import Aggregates, aggregates_of
from core.prepare.blank_cells import BlankCells
from core.prepare.copies.finding import CYCLES_FOR_A_PAIR, find_copies, with_copy_groups
from core.prepare.copies.notices import copy_notices
from core.prepare.facts import ColumnFacts, facts_of
from core.prepare.leaving_out import dropouts_among, questions_of
from core.prepare.meaning.interpreting import Meant, as_it_is, interpret
from core.prepare.offers.by_shape import shape_offers
from core.prepare.offers.noticing import offer_for
from core.prepare.offers.offer import Offer, RecipeOffer
from core.prepare.places.advice import location_offers, place_notices
from core.prepare.places.defaults import as_coordinate, with_places
from core.prepare.places.place import names_in, places_on_the_globe
from core.prepare.places.written import offer_to_read_places
from core.prepare.recipe import Recipe
from core.prepare.roles import Default, default_roles, default_truth
from core.prepare.roles.stepped import columns_of_origin, made_columns, stepped_roles, without_columns
from core.prepare.row_order import CYCLES_TO_HASH
from core.prepare.titles import Titles
from core.prepare.values import amounts_under, kind_of
from core.prepare.weight_advice import likely_weights, weight_notices, weight_offers
from core.steps.stepped_table import SteppedTable, stepping_of
from core.table.meaning import Kind, MissingCode
from core.table.table import Table

INSPECTING = Progress(Text("Looking at the columns"), 1.0)

#: Roughly the processor cycles that a column's facts take for each row.
CYCLES_FOR_FACTS = 40
#: And those that noticing a log takes, most of them to hash its key.
CYCLES_FOR_AN_OFFER = 60


@dataclass(frozen=True, eq=False, kw_only=True)
class Inspection:
    table: Table
    #: Of each column under its default choice: without its missing codes, and with a scale's words as numbers.
    facts: Mapping[str, ColumnFacts]
    #: What each column holds by its own evidence, whatever its name suggests. A scale is a number.
    kinds: Mapping[str, Kind]
    defaults: Mapping[str, Default]
    #: The default for this table.
    recipe: Recipe
    #: Groups of number columns that say nearly the same thing, each with its most telling column first.
    copies: tuple[tuple[str, ...], ...]
    #: For each default scale that has any, the few answers that are not on it.
    stray_answers: Mapping[str, tuple[str, ...]]
    blank_cells: BlankCells
    #: The rows that stand for groups of the others, whether or not they are left out.
    aggregates: Aggregates
    #: The steps that a log or a long table seems to need. Its notice is an `OfferNotice`.
    offer: Offer | None = None
    #: Other ways of clustering the table, the likeliest first.
    recipe_offers: tuple[RecipeOffer, ...] = ()
    #: The columns that look like a survey's weights, the likeliest first.
    survey_weights: tuple[str, ...] = ()

    @cached_property
    def number_columns(self) -> list[str]:
        """Those that rows could be weighted or added up by."""
        others = (column.name for column in self.table.columns if column.kind == "number")
        return list(dict.fromkeys([*self.survey_weights, *others]))

    def reason(self, recipe: Recipe, name: str) -> Text:
        """Why a column has its role."""
        if name == recipe.truth:
            return Text("The true labels")
        if name == recipe.preparation.case_weight and recipe.role(name) != "use":
            return Text("The case weight")
        default = self.defaults[name]
        is_of_the_same_kind = self.kind(name, recipe) == self.kinds[name]
        is_of_the_same_kind &= recipe.columns[name].coordinate == default.choice.coordinate
        is_default = recipe.role(name) == default.choice.role and is_of_the_same_kind
        return default.reason if is_default else Text("Your choice")

    def notices(self, recipe: Recipe) -> list[Notice]:
        """Everything that can be said before a run. Those about reading the file come first."""
        titles = Titles(recipe)
        return [
            *self.table.notices,
            *([self.offer.notice] if self.offer else []),
            *(offer.notice for offer in self.offers_on(recipe)),
            *advice.method_notices(recipe),
            *advice.unreadable_size_notices(recipe),
            *weight_notices(self.table, recipe),
            *place_notices(self.table, recipe, titles),
            *advice.hidden_row_notices(self.table, recipe),
            *advice.typing_error_notices(self.table, recipe, titles),
            *advice.real_extreme_notices(self.facts, recipe, titles),
            *meaning_advice.aggregate_notices(self.aggregates, recipe),
            *meaning_advice.dropout_notices(self.dropouts(recipe), recipe),
            *meaning_advice.scale_notices(self.recipe, recipe, titles),
            *meaning_advice.stray_answer_notices(self.stray_answers, recipe, titles),
            *meaning_advice.blanked_code_notices(self.blank_cells, self.recipe, recipe, titles),
            *meaning_advice.suspect_notices(self.facts, recipe, titles),
            *advice.blanks_notices(self.table, self._blanks_outside_places(recipe), recipe, titles),
            *copy_notices(self.copies, recipe, titles),
            *advice.described_category_notices(self.kinds, recipe, titles),
            *advice.doubtful_amount_notices(self.facts, self.table, recipe, titles),
            *advice.excluded_notices(recipe),
        ]

    def weighted_by(self, recipe: Recipe, name: str | None) -> Recipe:
        return recipe.with_case_weight(name, self.guessed_codes(name) if name else ())

    def guessed_codes(self, name: str) -> list[MissingCode]:
        """The column's default missing codes, but for those that its file declares."""
        declared = self.table.named[name].meaning.missing_codes
        return [code for code in self.recipe.columns[name].missing_codes if code not in declared]

    def offers_on(self, recipe: Recipe) -> list[RecipeOffer]:
        return [offer for offer in self.recipe_offers if offer.suits(recipe)]

    def kind(self, name: str, recipe: Recipe) -> Kind:
        """What a column holds, unless the user has said otherwise."""
        choice = recipe.columns[name]
        default = self.recipe.columns[name]
        if (choice.kind, choice.points) == (default.kind, default.points):
            return self.kinds[name]
        return kind_of(self.table.named[name], choice)

    def mean(self, name: str, recipe: Recipe) -> float:
        """Of a column whose `kind` is a number, without its missing codes. NaN if it has no other values."""
        choice = recipe.columns[name]
        default = self.recipe.columns[name]
        is_as_inspected = (choice.missing_codes, choice.points) == (default.missing_codes, default.points)
        if is_as_inspected and self.kinds[name] == "number":
            return self.facts[name].mean
        column = self.table.named[name]
        return facts_of(replace(column, kind="number", values=amounts_under(column, choice))).mean

    def blank_count(self, name: str, recipe: Recipe) -> int:
        """How many of a column's cells count as blank."""
        choice = recipe.columns[name]
        return self.blank_cells.count(name, choice, recipe.preparation.limit_of(choice))

    def blanks(self, recipe: Recipe) -> dict[str, int]:
        """How many cells count as blank, in each used column that has any such. Dropouts' cells are not counted."""
        counts = {name: count for name in recipe.preparation.columns if (count := self.blank_count(name, recipe))}
        dropouts = self.dropouts(recipe) if recipe.preparation.dropouts == "drop" else ()
        if not len(dropouts):
            return counts
        is_kept = np.ones(self.table.rows, bool)
        is_kept[dropouts] = False
        counts = {name: int(np.count_nonzero(is_kept[self._blank_rows(name, recipe)])) for name in counts}
        return {name: count for name, count in counts.items() if count}

    def dropouts(self, recipe: Recipe) -> Indices:
        """The rows that left more than half of the questions unanswered, whether or not they are left out."""
        blanks = (self._blank_rows(name, recipe) for name in questions_of(recipe.preparation))
        return dropouts_among(blanks, self.table.rows)

    def _blanks_outside_places(self, recipe: Recipe) -> dict[str, int]:
        """A missing place has a notice of its own."""
        coordinates = names_in(places_on_the_globe(recipe.preparation))
        return {name: count for name, count in self.blanks(recipe).items() if name not in coordinates}

    def _blank_rows(self, name: str, recipe: Recipe) -> Indices:
        choice = recipe.columns[name]
        return self.blank_cells.rows(name, choice, recipe.preparation.limit_of(choice))


def inspect_table(table: Table) -> Task[Inspection]:
    keys = columns_of_origin(table, "key")
    plain = made_columns(table) | keys
    with Workers() as workers:
        cost = CYCLES_WORTH_A_THREAD + CYCLES_FOR_FACTS * table.rows
        in_order = yield from workers.map(cost, facts_of, table.columns, waiting=INSPECTING)
        meant = yield from _interpret_all_but(plain, table, dict(zip(table.named, in_order, strict=True)))
        as_meant = replace(table, columns=tuple(each.column for each in meant.values()))
        facts = {name: each.facts for name, each in meant.items()}
    roles = stepped_roles(as_meant, facts) if isinstance(as_meant, SteppedTable) else default_roles(as_meant, facts)
    defaults = {name: _with_meaning(default, meant[name]) for name, default in roles.items()}
    defaults = with_places(defaults, as_meant)
    facts |= {name: as_coordinate(facts[name]) for name, default in defaults.items() if default.choice.coordinate}
    choices = {name: default.choice for name, default in defaults.items()}
    sources_own = without_columns(as_meant, plain)
    truth = default_truth(sources_own, facts) if sources_own else None
    recipe = Recipe(stepping=stepping_of(table)).with_all_columns(choices, truth=truth)
    naming = without_columns(table, plain - keys)
    aggregates = aggregates_of(naming) if naming else Aggregates()
    recipe = recipe.with_settings(aggregates=aggregates.rows)
    with Workers() as workers:
        cost = CYCLES_FOR_A_PAIR * len(facts) ** 2 + CYCLES_TO_HASH * len(facts) * table.rows
        copies = yield from workers.collect(workers.start(cost, find_copies, as_meant, recipe), INSPECTING)
    recipe = with_copy_groups(recipe, copies)
    inspection = Inspection(
        table=table,
        facts=facts,
        kinds={column.name: column.kind for column in as_meant.columns},
        defaults=defaults,
        recipe=recipe.with_wordings({name: each.wording for name, each in meant.items()}),
        copies=copies,
        stray_answers={name: each.strays for name, each in meant.items() if each.strays},
        blank_cells=BlankCells(table),
        aggregates=aggregates,
        survey_weights=likely_weights(as_meant, facts),
    )
    # Worked out now, so that the window need not wait for them.
    for name in recipe.names("use", "describe"):
        if choices[name].missing_codes or (choices[name].is_question and facts[name].missing):
            inspection.blank_cells.remember(name, choices[name])
            yield INSPECTING
    with Workers() as workers:
        noticing = workers.start(CYCLES_FOR_AN_OFFER * table.rows, offer_for, inspection)
        offer = yield from workers.collect(noticing, INSPECTING)
    offer = offer or offer_to_read_places(table)
    recipe_offers = (
        *location_offers(inspection.recipe),
        *shape_offers(table, inspection.recipe),
        *weight_offers(inspection.survey_weights, inspection.guessed_codes),
    )
    return replace(inspection, offer=offer, recipe_offers=recipe_offers)


def _interpret_all_but(plain: Set[str], table: Table, facts: Mapping[str, ColumnFacts]) -> Task[dict[str, Meant]]:
    """The `plain` columns mean what they say: a big customer is no typing error, and 99 orders are no code."""
    meant = {}
    if others := without_columns(table, plain):
        meant = yield from interpret(others, {name: facts[name] for name in others.named}, INSPECTING)
    return {name: meant.get(name) or as_it_is(column, facts[name]) for name, column in table.named.items()}


def _with_meaning(default: Default, meant: Meant) -> Default:
    choice = replace(
        meant.choice,
        role=default.choice.role,
        weight=default.choice.weight,
        kind=default.choice.kind or meant.choice.kind,
        limit=meant.facts.limit,
    )
    return replace(default, choice=choice)
