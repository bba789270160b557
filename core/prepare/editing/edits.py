"""What each edit does to a recipe. An edit is for one column or for many, and changes nothing but what it names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import compress
from typing import Any

from core.base.formatting import one_line
from core.prepare.editing import scales, short_scales
from core.prepare.editing.code_lists import apart_from, code_key, distinct, typed_for_each, without
from core.prepare.editing.kinds import ChosenKind, chosen_kind
from core.prepare.editing.orders import levels_in_order, natural_place, spelled_as_in
from core.prepare.inspection import Inspection
from core.prepare.recipe import ColumnChoice, Recipe
from core.table.codes import are_coded_levels, codes_text
from core.table.meaning import MissingCode, Point, Wording
from core.table.table import Column, level_key


@dataclass(frozen=True, eq=False)
class ColumnEdits:
    """The edits of some columns. Each `with_` method gives the edited recipe, or raises a `UserError`."""

    inspection: Inspection
    names: Sequence[str]

    @cached_property
    def columns(self) -> list[Column]:
        return [self.inspection.table.named[name] for name in self.names]

    def with_choice(self, recipe: Recipe, **changes: Any) -> Recipe:
        """`changes` are to fields of `ColumnChoice`."""
        return recipe.with_columns(self.names, **changes)

    def with_label(self, recipe: Recipe, label: str) -> Recipe:
        return self._reworded(recipe, lambda _, wording: replace(wording, label=one_line(label)))

    def with_unit(self, recipe: Recipe, unit: str) -> Recipe:
        return self._reworded(recipe, lambda _, wording: replace(wording, unit=one_line(unit)))

    def with_value_label(self, recipe: Recipe, level: str, label: str) -> Recipe:
        """An empty label takes the level's label away."""

        def relabelled(column: Column, wording: Wording) -> Wording:
            labels = {code: text for code, text in wording.value_labels.items() if level_key(code) != level_key(level)}
            if label.strip():
                labels[spelled_as_in(column, [level])[0]] = one_line(label)
            return replace(wording, value_labels=labels)

        return self._reworded(recipe, relabelled)

    def with_defaults(self, recipe: Recipe) -> Recipe:
        """As the table was opened, but for the weights and the true labels, which are chosen elsewhere."""
        default = self.inspection.recipe

        def restored(column: Column, choice: ColumnChoice) -> ColumnChoice:
            as_opened = replace(default.columns[column.name], weight=choice.weight)
            if column.name == recipe.truth and column.name != default.truth:
                return replace(as_opened, role="describe", kind="category")
            return as_opened

        return self._reworded(self._rechosen(recipe, restored), lambda column, _: default.wording(column.name))

    # The kind

    def with_kind(self, recipe: Recipe, kind: ChosenKind) -> Recipe:
        """Levels keep their order from a category to a scale, and back."""
        changing = self._only(lambda column: _kind(recipe, column) != kind)
        if kind == "scale":
            return changing._with_first_points(recipe)

        def of_kind(column: Column, choice: ColumnChoice) -> ColumnChoice:
            return replace(choice, kind=None if kind == column.kind else kind, points=())

        def in_order(column: Column, wording: Wording) -> Wording:
            points = recipe.columns[column.name].points
            return replace(wording, order=_levels_of(points)) if points and kind == "category" else wording

        return changing._reworded(changing._rechosen(recipe, of_kind), in_order)

    def _with_first_points(self, recipe: Recipe) -> Recipe:
        """A column that is a scale by default gets its points back. The others share one scale."""
        restored = {column.name: self._default_points(recipe, column.name) for column in self.columns}
        new = [column for column in self.columns if not restored[column.name]]
        shared = scales.first_points(levels_in_order(recipe, new))
        return self._with_scales(recipe, lambda column, _: restored[column.name] or shared)

    def _default_points(self, recipe: Recipe, name: str) -> tuple[Point, ...]:
        """None if the levels have been put in another order since."""
        points = self.inspection.recipe.columns[name].points
        return points if recipe.wording(name).order in ((), _levels_of(points)) else ()

    # The order

    def with_order(self, recipe: Recipe, levels: Sequence[str]) -> Recipe:
        """Of the categories, and of the scales, which become one scale of just these levels."""
        categories = self._of_kind(recipe, "category")
        scaled = self._of_kind(recipe, "scale")
        recipe = categories._reworded(
            recipe, lambda column, wording: replace(wording, order=tuple(spelled_as_in(column, levels)))
        )
        return scaled.with_points(recipe, scales.reordered(scaled.scale(recipe), levels))

    def with_reversed_scales(self, recipe: Recipe) -> Recipe:
        """Each scale is turned round on its own."""
        return self._of_kind(recipe, "scale")._with_scales(recipe, lambda _, choice: scales.mirrored(choice.points))

    def with_points(self, recipe: Recipe, points: Sequence[Point]) -> Recipe:
        """Every column becomes this scale."""
        return self._with_scales(recipe, lambda _column, _choice: scales.lowest_first(points))

    def with_point(self, recipe: Recipe, level: str, value: float) -> Recipe:
        """On each scale, the level counts as this number."""
        scaled = self._of_kind(recipe, "scale")
        return scaled._with_scales(recipe, lambda _, choice: scales.with_point(choice.points, level, value))

    def scale(self, recipe: Recipe) -> tuple[Point, ...]:
        """The points of all the columns together."""
        return scales.pooled(recipe.columns[name].points for name in self.names)

    def _with_scales(self, recipe: Recipe, points_of: Callable[[Column, ColumnChoice], tuple[Point, ...]]) -> Recipe:
        scaled = self._rechosen(
            recipe, lambda column, choice: replace(choice, kind=None, points=points_of(column, choice))
        )

        def in_order(column: Column, wording: Wording) -> Wording:
            """Views go by the order, where there is one, before the points."""
            return replace(wording, order=_levels_of(scaled.columns[column.name].points)) if wording.order else wording

        return self._reworded(scaled, in_order)

    # The missing codes

    def shared_codes(self, recipe: Recipe) -> tuple[MissingCode, ...]:
        """Those that every column has."""
        lists = list(dict.fromkeys(recipe.columns[name].missing_codes for name in self.names))
        everywhere = set.intersection(*({code_key(code) for code in codes} for codes in lists))
        return tuple(code for code in lists[0] if code_key(code) in everywhere)

    def unshared_codes(self, recipe: Recipe) -> tuple[MissingCode, ...]:
        """Those that only some of the columns have."""
        codes = distinct(code for name in self.names for code in recipe.columns[name].missing_codes)
        return without(codes, self.shared_codes(recipe))

    def with_more_codes(self, recipe: Recipe, typed: str) -> Recipe:
        """Adds to each column those in the typed list that it could hold."""
        added = typed_for_each([_worded(column, recipe) for column in self.columns], typed)
        return self._recoded(recipe, lambda column, codes: distinct([*codes, *added[column.name]]))

    def with_shared_codes(self, recipe: Recipe, typed: str) -> Recipe:
        """The typed list takes the place of the `shared_codes`. A code that only some columns have stays with them."""
        shared = self.shared_codes(recipe)
        unlisted = self._recoded(recipe, lambda _, codes: without(codes, shared))
        return self.with_more_codes(unlisted, typed)

    def with_retyped_codes(self, recipe: Recipe, typed: str) -> Recipe:
        """As `with_shared_codes`, but a value that leaves the list is treated as if it had been unticked."""
        return self._with_freed_on_scales(recipe, self.with_shared_codes(recipe, typed))

    def with_level_missing(self, recipe: Recipe, level: str, *, is_missing: bool) -> Recipe:
        """A level that stops being missing and has no point goes to the top of its scale."""
        if is_missing:
            return self.with_more_codes(recipe, codes_text([level]))

        def counted(column: Column, choice: ColumnChoice) -> ColumnChoice:
            codes = tuple(rest for code in choice.missing_codes for rest in apart_from(column, code, level))
            if codes == choice.missing_codes:
                return choice
            return replace(choice, missing_codes=codes, points=scales.reaching(choice.points, level))

        return self._with_freed_on_scales(recipe, self._rechosen(recipe, counted))

    def _with_freed_on_scales(self, before: Recipe, after: Recipe) -> Recipe:
        """Values that are missing no longer take a scale's next points.

        Numbers that are a short scale become an ordered scale for this, where 97 beside 1 to 5 would swamp the rest.
        """
        recoded = self._only(lambda column: before.columns[column.name] != after.columns[column.name])
        steps = {
            name: after.columns[name].points or short_scales.own_points(self.inspection, before, name)
            for name in recoded.names
        }
        scaled = recoded._only(lambda column: bool(steps[column.name]) and _kind(after, column) != "category")
        # Those of them all, so that a battery stays one scale even if one of its columns lacks a value.
        known = {level for name in scaled.names for level in short_scales.known_levels(self.inspection, before, name)}
        levels = sorted(known, key=natural_place)

        def extended(column: Column, choice: ColumnChoice) -> ColumnChoice:
            was_coded = are_coded_levels(levels, before.columns[column.name].missing_codes)
            freed = list(compress(levels, was_coded & ~are_coded_levels(levels, choice.missing_codes)))
            points = steps[column.name]
            if not choice.points and not any(short_scales.is_far_off(points, level) for level in freed):
                return choice
            return replace(choice, kind=None, points=reduce(scales.reaching, freed, points))

        return scaled._rechosen(after, extended)

    # What the edits share

    def _of_kind(self, recipe: Recipe, kind: ChosenKind) -> "ColumnEdits":
        return self._only(lambda column: _kind(recipe, column) == kind)

    def _only(self, is_wanted: Callable[[Column], bool]) -> "ColumnEdits":
        return ColumnEdits(self.inspection, [column.name for column in self.columns if is_wanted(column)])

    def _recoded(
        self, recipe: Recipe, change: Callable[[Column, tuple[MissingCode, ...]], tuple[MissingCode, ...]]
    ) -> Recipe:
        return self._rechosen(
            recipe, lambda column, choice: replace(choice, missing_codes=change(column, choice.missing_codes))
        )

    def _rechosen(self, recipe: Recipe, change: Callable[[Column, ColumnChoice], ColumnChoice]) -> Recipe:
        changed = {column.name: change(column, recipe.columns[column.name]) for column in self.columns}
        return recipe.with_all_columns({**recipe.columns, **changed}, truth=recipe.truth)

    def _reworded(self, recipe: Recipe, change: Callable[[Column, Wording], Wording]) -> Recipe:
        return recipe.with_wordings(
            {column.name: change(column, recipe.wording(column.name)) for column in self.columns}
        )


def _worded(column: Column, recipe: Recipe) -> Column:
    """The column with the recipe's wording, so that a value can be typed as the label that the user sees."""
    wording = recipe.wording(column.name)
    if column.values is None or wording.value_labels == column.meaning.wording.value_labels:
        return column
    return replace(column, meaning=replace(column.meaning, wording=wording))


def _kind(recipe: Recipe, column: Column) -> ChosenKind:
    return chosen_kind(column, recipe.columns[column.name])


def _levels_of(points: Sequence[Point]) -> tuple[str, ...]:
    return tuple(point.level for point in scales.lowest_first(points) if point.level)
