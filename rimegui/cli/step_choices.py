"""Turns the options for steps into steps."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from core.base.errors import UserError
from core.base.names import find_name
from core.base.text import Text
from core.steps.references import reference
from core.steps.steps import Compute, FormulaFilter, Measure, Step
from rimegui.cli.entries import name_among
from rimegui.cli.step_options import StepOption

_OF_A_ROLL_UP = ("--measure", "--measure-by", "--spread")
_BRACKETED_NAME = re.compile(r"\[(?P<name>(?:[^\]]|\]\])*)\]\s*=(?P<formula>.*)", re.DOTALL)
#: Where the name was forgotten, the first equals sign is one of the formula's: in a call, or in <=, >= or !=.
_PART_OF_A_FORMULA = re.compile(r"\([^)]*$|[<>!]$")


@dataclass
class AskedRollUp:
    """A roll-up as it was typed. Its columns are known only once the steps before it are."""

    keys: str
    options: list[StepOption] = field(default_factory=list)

    @property
    def lacks_measures(self) -> bool:
        return all(option.flag == "--spread" for option in self.options)

    def spreads(self, names: Collection[str]) -> list[str | None]:
        """The formulas that every measure is spread by, or a lone None."""
        typed = [option.words[0] for option in self.options if option.flag == "--spread"]
        return list(dict.fromkeys(_spread_formula(text, names) for text in typed)) or [None]

    def measures(self, names: Collection[str]) -> list[Measure]:
        """`names` are those of the columns that enter the step."""
        measures = []
        for option in self.options:
            if option.flag == "--measure":
                name, formula = _name_and_formula(option)
                measures += [Measure(name, formula, spread_by) for spread_by in self.spreads(names)]
            elif option.flag == "--measure-by":
                name, formula = _name_and_formula(option)
                measures.append(Measure(name, formula, _spread_formula(option.words[0], names)))
        return measures


def asked_steps(options: Sequence[StepOption]) -> list[Step | AskedRollUp]:
    """What can be told to be wrong without the table is refused here, before the wait for it."""
    roll_ups = {place: AskedRollUp(option.words[0]) for place, option in enumerate(options) if option.flag == "--per"}
    for place, owner in _owners(options):
        roll_ups[owner].options.append(options[place])
        if options[place].flag != "--spread":
            _name_and_formula(options[place])

    steps: list[Step | AskedRollUp] = []
    for place, option in enumerate(options):
        if option.flag == "--where":
            steps.append(FormulaFilter(option.words[0].strip()))
        elif option.flag == "--compute":
            steps.append(Compute(*_name_and_formula(option)))
        elif option.flag == "--per":
            steps.append(roll_ups[place])
    return steps


def _owners(options: Sequence[StepOption]) -> Iterator[tuple[int, int]]:
    """The place of each option of a roll-up, with that of its --per.

    That is the --per before it, unless the user's habit is to put the measures first, or another step lies between
    the two and none between it and the next.
    """
    pers = [place for place, option in enumerate(options) if option.flag == "--per"]
    places = [place for place, option in enumerate(options) if option.flag in _OF_A_ROLL_UP]
    if not places:
        return
    if not pers:
        flag = options[places[0]].flag
        raise UserError(Text("{option} needs --per COLUMN, which says what each row is to stand for.", option=flag))
    are_measures_first = places[0] < pers[0] and places[-1] < pers[-1]

    def adjoins(one: int, other: int) -> bool:
        return all(option.flag in _OF_A_ROLL_UP for option in options[one + 1 : other])

    for place in places:
        before = max((per for per in pers if per < place), default=pers[0])
        after = min((per for per in pers if per > place), default=pers[-1])
        is_for_the_next = are_measures_first or (adjoins(place, after) and not adjoins(before, place))
        yield place, after if is_for_the_next else before


def _name_and_formula(option: StepOption) -> tuple[str, str]:
    """A name that holds an equals sign goes in square brackets, as it does in a formula."""
    entry = option.words[-1].strip()
    bracketed = _BRACKETED_NAME.fullmatch(entry)
    if bracketed:
        name = bracketed["name"].replace("]]", "]")
        formula = bracketed["formula"]
    else:
        name, _, formula = entry.partition("=")
    is_name = bool(bracketed) or not _PART_OF_A_FORMULA.search(name)
    if not name.strip() or not formula.strip() or not is_name:
        example = "Margin = Profit / Sales" if option.flag == "--compute" else "Spend = sum(Sales)"
        raise UserError(
            Text(
                "{option} needs a name, an equals sign and a formula, as in “{example}”, but got “{entry}”.",
                option=option.flag,
                example=example,
                entry=entry,
            )
        )
    return name.strip(), formula.strip()


def _spread_formula(text: str, names: Collection[str]) -> str:
    """A column's name needs no brackets. Anything else that has some is a formula, such as MONTH([Order Date])."""
    is_formula = find_name(text, names) is None and any(bracket in text for bracket in "([")
    return text.strip() if is_formula else reference(name_among(names, text))
