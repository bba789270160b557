"""A model for somebody who is not to see the rows. This is the one way to a model-only file.

Its borders must stay where they are. So a figure that is one row's is replaced by one that does the same job, and the
centres are moved to suit. Where that cannot be done, the model is refused.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from core.analysis.findings import Findings
from core.base.formatting import quoted_listing
from core.base.tasks import Task, quietly
from core.base.text import Text, plural
from core.export.descriptions import quick_descriptions_of
from core.export.exposed_rows import CHECKING, exposures_of
from core.export.public_amounts import public_amount
from core.export.public_pieces import PublicCentres, public_centres
from core.export.rare_words import UNNAMED_LEVEL, nameable_levels, without_rare_words
from core.export.remainder import MOST_NAMED, remainder_of
from core.model.model import REACH_QUANTILE, Model
from core.model.small_groups import FEWEST, small_cluster_cause
from core.prepare.features import Amount, Category, Feature
from core.prepare.joints.on_globe import OnGlobe
from core.prepare.titles import Titles
from core.run.result import Result
from core.steps.stepped_table import SteppedTable
from core.table.meaning import Wording

#: A figure of few values is rounded to the fewest of these digits that leave every row in its cluster.
MOST_DIGITS = 3
#: Where the farthest rows set the reach, it is raised to a power of this. A finer step would tell how far they are.
REACH_STEP = 2 ** (1 / 3)
#: A refusal gives this many of its causes, and counts the rest.
MOST_CAUSES = 5


@dataclass(frozen=True, eq=False)
class PublicModel:
    model: Model
    #: What was withheld, and what follows from that. It is empty if the model's user will notice nothing.
    withheld: Sequence[Text] = ()


@dataclass(frozen=True, eq=False)
class Refusal:
    """There is no model with these borders that gives no row away."""

    causes: Sequence[Text]
    #: The source rows to leave out, in order. There are none where a step is the cause, or without the table.
    rows: tuple[int, ...] = ()

    @property
    def sentences(self) -> list[Text]:
        sentences = [Text("A model-only file would give single rows away."), *self.causes[:MOST_CAUSES]]
        if more := len(self.causes[MOST_CAUSES:]):
            sentences.append(plural("There is {n:,} more such case.", "There are {n:,} more such cases.", more))
        return sentences


def make_public_model(findings: Findings, model: Model) -> Task[PublicModel | Refusal]:
    """`model` is that of the findings, with the user's names."""
    table = findings.result.table
    if not isinstance(table, SteppedTable):
        return (yield from _public_model(findings, model))
    from core.export.public_steps import screen, with_public_inputs

    screened = yield from screen(findings, model, table)
    if screened.mentions:
        return Refusal(screened.causes_to_refuse)
    public = yield from _public_model(screened.findings, screened.model)
    if isinstance(public, Refusal):
        return public
    public_model, unscored = yield from with_public_inputs(public.model, table)
    withheld = [*public.withheld, *screened.withheld_from_a_model]
    if unscored:
        withheld.append(_about_unnamed_categories(quoted_listing(unscored, MOST_NAMED)))
    return PublicModel(public_model, list(dict.fromkeys(withheld)))


def _about_unnamed_categories(names: str) -> Text:
    return Text(
        "Categories of only one or two rows are not named, so a row that has one may get another cluster: {names}.",
        names=names,
    )


def _public_model(findings: Findings, model: Model) -> Task[PublicModel | Refusal]:
    """All but its steps."""
    result = findings.result
    exposures = yield from exposures_of(findings)
    if exposures:
        rows = sorted({row for exposure in exposures for row in exposure.rows})
        return Refusal([exposure.cause for exposure in exposures], tuple(rows))

    centres = yield from public_centres(findings)
    if centres.moves_too_many:
        return Refusal(centres.sentences)

    remainder = yield from remainder_of(findings)
    renamed = quick_descriptions_of(findings, remainder).renamed(model, refitted=result.refitted)
    public = replace(renamed, assigner=centres.assigner, thin_clusters=())
    public, rounded = yield from _with_public_amounts(public, centres)
    rare_levels = yield from _rare_levels(result)
    public = _without_names_of(rare_levels, public)
    public, unscored = yield from _without_rare_words(public, result)
    public = _with_public_reach(public)
    public = _without_figures_of_unused_columns(public)

    titles = Titles(result.recipe)
    withheld = centres.sentences
    if renamed.names != model.names:
        withheld.append(Text("Suggested names that rest on only one or two rows are replaced."))
    if rare_levels or unscored:
        withheld.append(_about_unnamed_categories(titles.quoted([*rare_levels, *unscored], MOST_NAMED)))
    if rounded:
        withheld.append(
            Text(
                "Figures that rest on few values are rounded, so a row on a border may get another cluster: {names}.",
                names=titles.quoted(rounded, MOST_NAMED),
            )
        )
    return PublicModel(public, withheld)


def public_again(model: Model) -> PublicModel | Refusal:
    """For a model that was opened without its rows. It is passed on as it came, unless it is known to hold a row."""
    causes = []
    for cluster in model.thin_clusters:
        size = int(model.sizes[cluster])
        if size < FEWEST:
            causes.append(small_cluster_cause(cluster, size))
        elif model.assigner.has_pieces:
            causes.append(Text("A piece of cluster {n} rests on only one or two values.", n=cluster + 1))
        else:
            causes.append(Text("A column is filled in for only one or two rows of cluster {n}.", n=cluster + 1))
    return Refusal(causes) if causes else PublicModel(model)


def _without_figures_of_unused_columns(model: Model) -> Model:
    """They label no row."""
    unused = model.recipe.names("describe", "ignore")
    recipe = model.recipe.with_columns(unused, missing_codes=(), points=(), limit=None)
    return replace(model, recipe=recipe.with_wordings(dict.fromkeys(unused, Wording())))


# Amounts


def _with_public_amounts(model: Model, centres: PublicCentres) -> Task[tuple[Model, list[str]]]:
    """Also returns the columns in which a figure had to be rounded."""
    result = centres.by_centre
    for digits in range(1, MOST_DIGITS + 1):
        public, rounded = yield from _with_amounts_to(digits, model, result)
        if not rounded:
            break
        points = yield from quietly(public.transform.apply(result.table, result.rows), CHECKING)
        labels = yield from quietly(public.assigner.label(points), CHECKING)
        if np.array_equal(labels, centres.labels):
            break
    if model.recipe.preparation.scale == "minmax":
        public = _in_a_unit_of_its_own(public)
    return public, rounded


def _with_amounts_to(digits: int, model: Model, result: Result) -> Task[tuple[Model, list[str]]]:
    """In the `result`, each of the model's centres is a cluster, unless there is only one for them all."""
    features: list[Feature] = []
    rounded = []
    movements = np.zeros_like(model.assigner.centres)
    mean_movements = np.zeros(model.transform.width)
    for feature in model.transform.features:
        yield CHECKING
        if not isinstance(feature, Amount):
            features.append(feature)
            continue
        if isinstance(model.transform.joint_of.get(feature.name), OnGlobe):
            # A place has no use for its medians, which together may be where one row is.
            features.append(replace(feature, fill=0.0, quantiles=()))
            continue
        public = public_amount(feature, result, digits)
        features.append(public.feature)
        if feature.name not in model.transform.joint_of:
            movements[:, model.transform.spans[feature.name].start] = public.movements
            mean_movements[model.transform.spans[feature.name].start] = public.movement
        if public.is_rounded:
            rounded.append(feature.name)

    assigner = model.assigner.moved_to(model.assigner.centres + movements)
    joints = tuple(joint.public() for joint in model.transform.joints)
    estimator = model.transform.estimator and model.transform.estimator.moved(mean_movements)
    transform = replace(model.transform, features=tuple(features), joints=joints, estimator=estimator)
    return replace(model, transform=transform, assigner=assigner), rounded


def _in_a_unit_of_its_own(model: Model) -> Model:
    """Where a column starts at 0, its range is its maximum. The borders need only how the ranges compare."""
    amounts = [feature for feature in model.transform.features if isinstance(feature, Amount)]
    unit = max((feature.factor for feature in amounts), default=1.0)
    features = tuple(replace(feature, factor=feature.factor / unit) for feature in model.transform.features)
    assigner = model.assigner.divided(unit)
    estimator = model.transform.estimator and model.transform.estimator.divided(unit)
    transform = replace(model.transform, features=features, estimator=estimator)
    return replace(model, transform=transform, assigner=assigner, reach=model.reach / unit)


def _with_public_reach(model: Model) -> Model:
    rows_beyond = (1 - REACH_QUANTILE) * model.sizes.sum()
    if rows_beyond >= FEWEST or not 0 < model.reach < math.inf:
        return model
    return replace(model, reach=REACH_STEP ** math.ceil(math.log(model.reach, REACH_STEP)))


# Categories


def _rare_levels(result: Result) -> Task[dict[str, list[str]]]:
    """By used column, for those that have any. That a few cells are blank gives nothing away."""
    rare_levels = {}
    for feature in result.transform.features:
        if isinstance(feature, Category):
            places = feature.source(result.table.named[feature.name])[result.rows]
            counts = np.bincount(places[places >= 0], minlength=feature.width)
            if rare := [level for level in compress(feature.levels, counts < FEWEST) if level]:
                rare_levels[feature.name] = rare
            yield CHECKING
    return rare_levels


def _without_names_of(rare_levels: Mapping[str, Sequence[str]], model: Model) -> Model:
    """Each keeps its column of the matrix, which counts in every row's distances."""
    features = []
    for feature in model.transform.features:
        if isinstance(feature, Category) and feature.name in rare_levels:
            features.append(_unnamed(rare_levels[feature.name], feature))
        else:
            features.append(feature)
    return replace(model, transform=replace(model.transform, features=tuple(features))).without_rare_spellings(
        rare_levels
    )


def _without_rare_words(model: Model, result: Result) -> Task[tuple[Model, list[str]]]:
    """Also returns the scales that have lost an answer, which now counts as blank."""
    nameable = yield from nameable_levels(result, list(model.transform.named))
    features = []
    lost: dict[str, list[str]] = {}
    for feature in model.transform.features:
        public = nameable[feature.name].feature(feature, UNNAMED_LEVEL) if feature.name in nameable else feature
        features.append(public)
        if isinstance(feature, Amount) and isinstance(public, Amount) and public.points != feature.points:
            lost[feature.name] = [point.level for point in feature.points if point not in public.points]
    recipe = without_rare_words(model.recipe, nameable, UNNAMED_LEVEL)
    public_model = replace(model, recipe=recipe, transform=replace(model.transform, features=tuple(features)))
    return public_model.without_rare_spellings(lost), list(lost)


def _unnamed(rare_levels: Sequence[str], feature: Category) -> Feature:
    stand_ins = {level: UNNAMED_LEVEL.format(number=number) for number, level in enumerate(rare_levels, 1)}
    return replace(feature, levels=tuple(stand_ins.get(level, level) for level in feature.levels))
