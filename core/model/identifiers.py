"""IDs that were all digits in the first log, and have letters, leading zeros or both cases in the next.

Read as the first log's were, they would be blanks or each other's doubles, and their customers and orders be lost.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from core.base.names import find_name
from core.model.step_columns import keys_of
from core.steps.formulas.checking import check_condition, check_measure, check_value
from core.steps.formulas.mistakes import Mistake
from core.steps.formulas.naming import columns_named
from core.steps.inputs import AS_READ, field_of
from core.steps.plan import Field, Layout, Plan
from core.steps.steps import Compute, Filter, FormulaFilter, RollUp, ValueFilter
from core.table.table import Column


def with_new_identifiers(plan: Plan, columns: Mapping[str, Column], used: Collection[str]) -> Plan:
    """`columns` are the next log's, by the plan's names. Those that are `used` for the clusters stay as they were."""
    inputs = dict(plan.inputs)
    for name, field in plan.inputs.items():
        if name in used or field.type == "date":
            continue
        own = replace(field_of(columns[name], plan.stepping.readings.get(name, AS_READ)), name=name)
        if own.type != "text":
            continue
        if field.type == "number" and _work_alike(plan, inputs | {name: own}):
            inputs[name] = own
        elif field.type == "text" and own.keeps_case and not _is_compared(name, plan):
            inputs[name] = replace(field, keeps_case=True)
    return replace(plan, inputs=inputs)


def _is_compared(name: str, plan: Plan) -> bool:
    """The values that a filter or a spread has kept of it are in lower case."""
    for step in plan.stepping.steps:
        if isinstance(step, ValueFilter) and find_name(step.column, [name]):
            return True
        if isinstance(step, RollUp) and any(columns_named(each.spread_by or "", [name]) for each in step.measures):
            return True
    return False


def _work_alike(plan: Plan, inputs: Mapping[str, Field]) -> bool:
    """Whether the steps make the same kinds of value from these as from the plan's: none calculates with them."""
    try:
        return _types_of_formulas(plan, inputs) == _types_of_formulas(plan, plan.inputs)
    except Mistake:
        return False


def _types_of_formulas(plan: Plan, inputs: Mapping[str, Field]) -> list[str]:
    fields = dict(inputs)
    types: list[str] = []
    for place, step in enumerate(plan.stepping.steps):
        if isinstance(step, RollUp):
            types += [check_value(measure.spread_by, fields) for measure in step.measures if measure.spread_by]
            measures = _measured_fields(step, plan.layouts[place], fields)
            types += [field.type for field in measures.values()]
            kept = [*keys_of(step, fields), *plan.layouts[place].carried]
            fields = {name: fields[name] for name in kept if name in fields} | measures
        elif isinstance(step, Compute):
            name = find_name(step.name, fields) or step.name
            fields[name] = Field(name=name, type=check_value(step.formula, fields))
            types.append(fields[name].type)
        else:
            types.append(_type_of_filter(step, fields))
    return types


def _measured_fields(step: RollUp, layout: Layout, fields: Mapping[str, Field]) -> dict[str, Field]:
    types = [check_measure(measure.formula, fields, bool(measure.spread_by)) for measure in step.measures]
    return {column.name: Field(name=column.name, type=types[column.measure]) for column in layout.measured}


def _type_of_filter(step: Filter, fields: Mapping[str, Field]) -> str:
    """That of the values which it holds, if it holds any."""
    if isinstance(step, FormulaFilter):
        check_condition(step.formula, fields)
        return ""
    name = find_name(step.column, fields)
    is_about_blanks = isinstance(step, ValueFilter) and set(step.values) <= {None}
    return "" if name is None or is_about_blanks else fields[name].type
