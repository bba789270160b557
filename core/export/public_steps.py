"""What a report and a model-only file may hold of the steps. Importing this loads sqlglot."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from core.analysis.findings import Findings
from core.base.formatting import listing, one_line
from core.base.names import name_key
from core.base.tasks import Task
from core.base.text import Text, plural
from core.export.descriptions import Descriptions
from core.export.exposed_rows import CHECKING
from core.export.owners import Owners
from core.export.rare_mentions import RareMention, rare_mentions
from core.export.rare_spreads import findings_with, stand_ins_for
from core.export.rare_words import UNNAMED_LEVEL, Nameable
from core.export.step_summaries import measure_text, step_lines
from core.model.model import Model, model_of
from core.model.step_columns import formulas_of, needed_columns
from core.prepare.recipe import ColumnChoice
from core.prepare.value_titles import ValueTitles
from core.steps.describing import step_text
from core.steps.formulas.tokens import tokens_of
from core.steps.inputs import AS_READ
from core.steps.plan import Field, Plan
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Compute, FormulaFilter, Reading, RollUp, Step, ValueFilter
from core.table.table import level_key, number_as_level


@dataclass(frozen=True, eq=False, kw_only=True)
class Screened:
    """A run whose columns are named after no rare value, and the steps that still name one."""

    findings: Findings
    model: Model
    #: By its real name, what each such column is called instead.
    stand_ins: Mapping[str, str]
    mentions: Sequence[RareMention]

    @property
    def places(self) -> list[int]:
        return sorted({mention.place for mention in self.mentions})

    @property
    def withheld_from_a_report(self) -> list[Text]:
        sentences = []
        if self.places:
            sentences.append(
                plural(
                    "Step {numbers} names a value that only one or two rows have, which is withheld.",
                    "Steps {numbers} name values that only one or two rows have, which are withheld.",
                    len(self.places),
                    numbers=listing([place + 1 for place in self.places]),
                )
            )
        if self.stand_ins:
            sentences.append(
                plural(
                    "{n:,} column of the spread is for a value of only one or two rows, which is not named.",
                    "{n:,} columns of the spread are for values of only one or two rows, which are not named.",
                    len(self.stand_ins),
                )
            )
        return sentences

    @property
    def withheld_from_a_model(self) -> list[Text]:
        if not self.stand_ins:
            return []
        text = plural(
            "{n:,} column of the spread is for a value of only one or two rows. It is not named, so a line that has "
            "that value will count in no column.",
            "{n:,} columns of the spread are for values of only one or two rows. They are not named, so a line that "
            "has such a value will count in no column.",
            len(self.stand_ins),
        )
        return [text]

    @property
    def causes_to_refuse(self) -> list[Text]:
        """A step cannot be withheld from a model, which would then label other rows."""
        return [
            Text(
                "Step {n} ({step}) names a value that only one or two rows have: change or remove that step.",
                n=place + 1,
                step=step_text(self.model.recipe.stepping.steps[place]),
            )
            for place in self.places
        ]


def screen(findings: Findings, model: Model, table: SteppedTable) -> Task[Screened]:
    """`table` is that of the findings."""
    stand_ins = yield from stand_ins_for(table)
    mentions = yield from rare_mentions(table, stand_ins)
    if stand_ins:
        findings = yield from findings_with(stand_ins, findings)
        anew = Descriptions(profiles=[], traits=[], suggested=findings.suggested)
        model = model_of(findings, anew.renamed(model, refitted=findings.result.refitted).typed)
    return Screened(findings=findings, model=model, stand_ins=stand_ins, mentions=mentions)


# Reports


def public_step_lines(steps: Sequence[Step], mentions: Collection[RareMention]) -> list[list[Text]]:
    """As `step_lines` has each step, without the formulas and values of the mentions."""
    lines = []
    for place, step in enumerate(steps):
        withheld = {mention.formula for mention in mentions if mention.place == place}
        lines.append(_lines_without(withheld, step) if withheld else step_lines(step))
    return lines


def _lines_without(formulas: Collection[str | None], step: Step) -> list[Text]:
    if isinstance(step, Compute):
        return [_withheld_formula(step.name)]
    if isinstance(step, FormulaFilter):
        return [Text("A filter, whose formula is withheld")]
    if not isinstance(step, RollUp):
        return [Text("A filter of {column}, whose values are withheld", column=step.column)]
    lines = [step_text(replace(step, measures=()))]
    for measure in step.measures:
        is_withheld = measure.formula in formulas or measure.spread_by in formulas
        lines.append(_withheld_formula(measure.name) if is_withheld else measure_text(measure))
    return lines


def _withheld_formula(name: str) -> Text:
    return Text("{name}, whose formula is withheld", name=one_line(name))


# Model-only files


def with_public_inputs(model: Model, table: SteppedTable) -> Task[tuple[Model, list[str]]]:
    """Without the readings that no label depends on, and without the words for the rare values of the inputs.

    Also returns the scales that have lost an answer, which now counts as blank.
    """
    assert model.replay
    plan = model.replay.plan
    needed = needed_columns(plan, model.transform.named)
    owners = Owners(table)
    spoken = _texts_in(plan)
    inputs = {}
    readings = {}
    lost: dict[str, list[str]] = {}
    for name, field in plan.inputs.items():
        yield CHECKING
        reading = plan.stepping.readings.get(name, AS_READ)
        if name not in needed:
            inputs[name] = Field(name=name, type="text" if reading.points or reading.as_numbers else field.type)
            continue
        if field.words or reading.points:
            nameable = _nameable(name, reading, owners)
            field = _without_rare_words(field, reading, nameable=nameable, spoken=spoken)
            points = nameable.points(reading.points, UNNAMED_LEVEL)
            if points != reading.points:
                lost[name] = [point.level for point in reading.points if point not in points]
            reading = replace(reading, points=points)
        inputs[name] = field
        if reading != AS_READ:
            readings[name] = reading

    notations = model.replay.notations
    notations = replace(notations, columns={name: notations.of(name) for name in inputs if name in needed})
    model = replace(model, replay=replace(model.replay, notations=notations.without_rare(lost)))
    public_plan = replace(plan, stepping=replace(plan.stepping, readings=readings), inputs=inputs)
    return model.with_plan(public_plan), list(lost)


def _nameable(name: str, reading: Reading, owners: Owners) -> Nameable:
    column = owners.inputs[name].column
    categories = column.categories
    counts = owners.of_codes(categories.codes, len(categories.levels))
    choice = ColumnChoice(missing_codes=reading.missing_codes, points=reading.points)
    return Nameable(
        name=name,
        rows=dict(zip(map(level_key, categories.levels), counts.tolist(), strict=True)),
        titles=ValueTitles(column.meaning.wording, choice),
        is_amount=bool(reading.points),
        is_borrowed=False,
    )


def _without_rare_words(field: Field, reading: Reading, *, nameable: Nameable, spoken: Collection[str]) -> Field:
    """A word that a step has stays, since the step would fail without it."""
    level_of_number = {point.value: point.level for point in reading.points}

    def may_stay(word: str, number: float) -> bool:
        is_a_level = any(point.level == word for point in reading.points)
        level = word if is_a_level else level_of_number.get(number, number_as_level(number))
        return name_key(word) in spoken or nameable.allows(level, word)

    return replace(field, words={word: number for word, number in field.words.items() if may_stay(word, number)})


def _texts_in(plan: Plan) -> set[str]:
    """By `name_key`."""
    texts = []
    for step in plan.stepping.steps:
        texts += [token.value for each in formulas_of(step) for token in tokens_of(each) if token.kind == "text"]
        if isinstance(step, ValueFilter):
            texts += [value for value in step.values if isinstance(value, str)]
    return set(map(name_key, texts))
