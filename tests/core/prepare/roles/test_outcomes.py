"""True labels and outcomes describe the clusters, and are not clustered on."""

import pytest
from support.roles import amounts, drawn, labelled, levels, repeated, table_and_facts, with_role

from core.prepare.roles import default_truth
from core.table.meaning import Meaning

OUTCOME = ("describe", "Looks like an outcome")
FLAG = drawn([0, 1])


def truth_of(columns, meanings=None):
    return default_truth(*table_and_facts({"amount": amounts()} | columns, meanings))


def in_the_middle(name, cells):
    return with_role(OUTCOME, {"amount": amounts(), name: cells, "other": amounts()})


@pytest.mark.parametrize(
    ("name", "cells"), [("class", repeated(["a", "b"])), ("TrueLabel", repeated([0, 1])), ("标签", repeated(range(60)))]
)
def test_a_few_classes_under_such_a_name_are_the_true_labels(name, cells):
    assert truth_of({name: cells}) == name


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Ticket class", levels(3)),
        ("target", repeated([0.5, 1.5])),
        ("target", repeated(range(61))),
        ("class", levels(1)),
    ],
)
def test_other_columns_are_not_the_true_labels(name, cells):
    assert truth_of({name: cells}) is None


def test_the_class_that_the_file_declares_comes_before_any_that_is_named_so():
    columns = {"label": levels(2), "iris": levels(3)}

    assert truth_of(columns, {"iris": Meaning(purpose="class")}) == "iris"
    assert truth_of(columns, {"label": Meaning(purpose="meta")}) is None


def test_an_outcome_is_not_the_true_labels():
    assert truth_of({"Churn": FLAG}) is None


@pytest.mark.parametrize("cells", [FLAG, drawn(["Yes", "No"]), drawn(["M", "B"])])
@pytest.mark.parametrize(
    "name",
    [
        "Churn",
        "Exited",
        "Survived",
        "Default",
        "Attrition_Flag",
        "Response",
        "diagnosis",
        "y",
        "Outcome",
        "is_fraud",
        "Loan_Status",
        "default.payment.next.month",
        "是否流失",
        "客户是否违约",
        "이탈여부",
        "Отток",
    ],
)
def test_a_flag_under_such_a_name_is_an_outcome(name, cells):
    assert in_the_middle(name, cells) == [name]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("y", amounts()),
        ("Response", drawn(range(1, 6))),
        ("Churn", amounts()),
        ("Diagnosis", levels(6)),
        ("Outcome", levels(3)),
        ("Default browser", FLAG),
        ("Left handed", FLAG),
        ("是否会员", FLAG),
    ],
)
def test_other_columns_are_not(name, cells):
    assert in_the_middle(name, cells) == []


def test_a_plain_outcome_may_have_a_few_words():
    assert in_the_middle("Loan status", drawn(["Paid", "Late", "Charged off"])) == ["Loan status"]


def test_a_label_names_an_outcome_too():
    assert with_role(OUTCOME, {"amount": amounts(), "v9": FLAG}, {"v9": labelled("Customer churned")}) == ["v9"]


@pytest.mark.parametrize("plainer", ["y", "Churn", "class"])
def test_an_earlier_default_is_a_trait_where_the_table_has_a_plainer_outcome(plainer):
    assert "default" not in with_role(OUTCOME, {"default": FLAG, "amount": amounts(), plainer: FLAG})


def test_a_common_word_names_an_outcome_only_in_the_last_column():
    assert with_role(OUTCOME, {"amount": amounts(), "stroke": FLAG, "note": levels(120)}) == ["stroke"]
    assert in_the_middle("stroke", FLAG) == []


def test_the_last_of_a_list_of_ticks_is_not_an_outcome():
    assert with_role(OUTCOME, {"asthma": FLAG, "gout": FLAG, "stroke": FLAG}) == []
