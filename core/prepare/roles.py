"""The role that each column gets by default, and why."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from core.base.names import name_key
from core.base.text import Text
from core.prepare.facts import ColumnFacts
from core.prepare.recipe import ColumnChoice, Role
from core.table.table import Column, Table

#: Categories are clustered on only when they outnumber the number columns, and there are fewer of those than this.
ENOUGH_NUMBERS = 8
MOST_USED_LEVELS = 30

_ID = re.compile(
    r"\b(id|uuid|guid|zip|zipcode|postcode|postal code|plz|phone|sku|isbn|ean|unnamed 0)\b"
    r"|编号|序号|邮编|电话|学号|工号"
)
_MAYBE_ID = re.compile(r"(\b(no|nr|num|number|code|key|index|idx|row|ref|account)|id|nummer|号|代码|编码)$")
_CATEGORY = re.compile(
    r"(\b(region|channel|type|category|group|segment|status|zone|branch|store|country|state|department|code)"
    r"|类型|类别|地区|渠道)$"
)
_DATE = re.compile(r"\b(date|dt|datum|fecha|timestamp|datetime|joined|created|updated|dob)\b|日期")
_TRUTH = ("class", "label", "target", "true label", "true class", "true group", "类别标签", "标签")
_OURS = re.compile(r"(cluster|cluster name|confidence|membership \d+|not clustered because)( \(\d+\))?")


@dataclass(frozen=True)
class Default:
    choice: ColumnChoice
    reason: Text


def _words(name: str) -> str:
    """A name as lower-case words: "CustomerID" and "customer_id" both give "customer id"."""
    return name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name))


def _default(role: Role, reason: Text, as_category: bool = False) -> Default:
    return Default(ColumnChoice(role, as_category), reason)


def default_truth(table: Table, facts: Mapping[str, ColumnFacts]) -> str | None:
    for column in table.columns:
        found = facts[column.name]
        is_classes = column.kind == "category" or found.whole
        if _words(column.name) in _TRUTH and is_classes and 1 < (found.distinct or 0) <= min(100, table.rows / 2):
            return column.name
    return None


def default_roles(table: Table, facts: Mapping[str, ColumnFacts]) -> dict[str, Default]:
    labelled = any(name_key(name) == "cluster name" for name in table.named)
    found = {column.name: _set_aside(column, facts[column.name], table.rows, labelled) for column in table.columns}
    candidates = [table.named[name] for name, default in found.items() if default is None]
    numbers = sum(column.kind == "number" for column in candidates)
    categories = sum(
        column.kind == "category" and (facts[column.name].distinct or 0) <= MOST_USED_LEVELS for column in candidates
    )
    mostly_categories = numbers < categories and numbers < ENOUGH_NUMBERS

    def for_candidate(column: Column) -> Default:
        distinct = facts[column.name].distinct or 0
        if column.kind == "number":
            return _default("use", Text("Two values") if distinct == 2 else Text("Amounts that vary"))
        if distinct > MOST_USED_LEVELS and numbers + categories:
            return _default("describe", Text("Too many categories"))
        if mostly_categories or not numbers:
            return _default("use", Text("Few number columns"))
        return _default("describe", Text("The numbers suffice"))

    return {name: default or for_candidate(table.named[name]) for name, default in found.items()}


def _set_aside(column: Column, facts: ColumnFacts, rows: int, labelled: bool) -> Default | None:
    """Why a column should not be clustered on, whatever the other columns are."""
    words, present, distinct = _words(column.name), rows - facts.missing, facts.distinct or 0
    if not present:
        return _default("ignore", Text("Empty"))
    if distinct == 1:
        return _default("ignore", Text("The same in every row"))
    if labelled and _OURS.fullmatch(name_key(column.name)):
        return _default("ignore", Text("From an earlier clustering"))
    # A spreadsheet's count of days, or Unix time, under a name that says so.
    serial = 20_000 < facts.low <= facts.high < 60_000 or (facts.low > 5e8 and facts.high < 5 * facts.low)
    if column.kind == "date" or (serial and _DATE.search(words)):
        return _default("ignore", Text("Dates or times"))
    if column.is_code:
        return _default("ignore", Text("Codes, not amounts"))
    if column.kind == "text":
        return _default("ignore", Text("IDs or free text"))
    if words in _TRUTH:
        return _default("describe", Text("Looks like the true labels"), facts.whole and distinct <= 100)
    if facts.whole:
        if _ID.search(words) or (_MAYBE_ID.search(words) and distinct > max(10, 0.4 * present) and words[-3:] != "aid"):
            return _default("ignore", Text("Looks like an ID"))
        span = facts.high - facts.low + 1
        if distinct == present and (span == present >= 8 or present**2 / (2 * span) > 15):
            # Amounts this close together would repeat by chance.
            return _default("ignore", Text("Looks like a row number or ID"))
        if distinct == present > 8 and facts.low >= 1e9 and facts.high < 2 * facts.low:
            return _default("ignore", Text("Looks like an ID"))
        if _CATEGORY.search(words) and distinct <= min(MOST_USED_LEVELS * 2, present / 3):
            return _default("describe", Text("Numbers that stand for categories"), as_category=True)
    if facts.missing > rows / 2 or (column.kind == "category" and _mostly_unanswered(column)):
        return _default("describe", Text("Mostly blank"))
    return None


def _mostly_unanswered(column: Column) -> bool:
    """Whether most rows say "NA", beside many other values: remarks, rather than a category."""
    found = column.categories
    return len(found.levels) > 5 and "NA" in found.levels and (found.codes == found.levels.index("NA")).mean() > 0.6
