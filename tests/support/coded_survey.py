"""A small survey in codes and words, whose figures can be worked out by hand."""

from dataclasses import replace

from core.base.tasks import finish
from core.jobs.explaining import complete
from core.jobs.running import find_clusters
from core.table.meaning import Point, Wording
from support.models import recipe_for, rows_of
from support.tables import inspection_of

LIKELY = "How likely are you to do each of the following in the next year?"
AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
AGREEMENT_POINTS = tuple(Point(word, value) for value, word in enumerate(AGREEMENT, 1))
#: Its highest code means the least.
OFTEN = {"1": "Always", "2": "Often", "3": "Sometimes", "4": "Rarely", "5": "Never", "9": "Unsure"}

#: Twelve who are keen, and nine who are not.
#:
#:               kind   q1    q2    Tea   kg    area       band
#:   cluster 1   4.25   1.5   3     75%   60    9 Hills    9 "25-34"
#:   cluster 2   1.67   4.33  3     0%    90    9 Coast    6 "65+"
#:   all rows    3.14   2.71  3     43%   72.9
SURVEY = {
    "kind": ["Agree"] * 9 + ["Strongly agree"] * 3 + ["Disagree"] * 6 + ["Strongly disagree"] * 3,
    "q1": [1, 2] * 6 + [4, 4, 5] * 3,
    "q2": [2, 3, 4] * 7,
    "Tea": ["Tea"] * 9 + [None] * 12,
    "kg": [59, 60, 61] * 4 + [89, 90, 91] * 3,
    "area": [1] * 9 + [2] * 12,
    "band": ["Under 25"] * 3 + ["25-34"] * 12 + ["65+"] * 6,
}
CHOICES = {
    "kind": {"points": AGREEMENT_POINTS},
    "q1": {"missing_codes": (9.0,)},
    "q2": {"missing_codes": (9.0,)},
    "Tea": {"points": (Point("", 0), Point("Tea", 1))},
    "area": {"kind": "category"},
}
WORDINGS = {
    "kind": Wording(label="Staff are kind"),
    "q1": Wording(label=f"{LIKELY} - Parachuting", value_labels=OFTEN),
    "q2": Wording(label=f"{LIKELY} - Skiing", value_labels=OFTEN),
    "kg": Wording(label="Weight", unit="kg"),
    "area": Wording(label="Region", value_labels={"1": "Hills", "2": "Coast"}),
    "band": Wording(order=("Under 25", "25-34", "65+")),
}


def survey(use=None, *, columns=None, choices=None, wordings=None, **settings):
    """Its inspection and recipe. The columns that are not used describe. The other arguments change the survey."""
    inspection = inspection_of(rows_of(**{**SURVEY, **(columns or {})}))
    recipe = recipe_for(inspection, use=use, **settings)
    recipe = recipe.with_columns(recipe.names("ignore"), role="describe")
    recipe = recipe.with_columns(recipe.columns, points=(), missing_codes=())
    for name, changes in {**CHOICES, **(choices or {})}.items():
        recipe = recipe.with_columns([name], **changes)
    recipe = recipe.with_wordings({**WORDINGS, **(wordings or {})})
    return replace(inspection, recipe=recipe), recipe


def explained(inspection, recipe, *parts):
    return finish(complete(finish(find_clusters(inspection.table, recipe)), parts))


def alone(name, *parts, **changes):
    """The survey's explanation, when all but one column are ignored."""
    inspection, recipe = survey([name], **changes)
    return explained(inspection, recipe.with_columns(recipe.names("describe"), role="ignore"), *parts)
