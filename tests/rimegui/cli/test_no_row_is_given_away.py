"""Distinctive values are planted in single rows of made-up tables, and then looked for in what is passed on.

Each search is also made with --include-small-groups, where it must succeed. That shows that it can.
"""

import numpy as np
import pytest
from support.colleague import ModelFile, Workbook, numbers_in, recovered
from support.tables import DATA, read_csv, write_csv

from rimegui.cli.main import main

LIFTED = "--include-small-groups"
SCALES = ["auto", "none", "zscore", "minmax", "robust"]


class Staff:
    """Two groups of people. Every amount has six digits or more, so that no search finds one by chance."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.sizes = sorted(self.rng.choice(np.arange(22, 70), 2, replace=False).tolist(), reverse=True)
        self.groups = np.repeat([0, 1], self.sizes)
        count = len(self.groups)
        self.columns = {
            "Pay": self.rng.normal(300_000 + 400_000 * self.groups, 30_000).round(2).tolist(),
            "Pension": self.rng.normal(2e6 + 3e6 * self.groups, 200_000).round(2).tolist(),
            "Team": [["Sales", "Stores"][group] for group in self.groups],
            "Payout": [None] * count,
        }

    def plant(self, column, group, count):
        """Fills the column in for so many rows of a group, and returns their values."""
        rows = self.rng.choice(np.flatnonzero(self.groups == group), count, replace=False)
        values = self.rng.uniform(11e6, 19e6, count).round(2).tolist()
        for row, value in zip(rows, values, strict=True):
            self.columns[column][row] = value
        return values

    def add(self, **cells):
        for name, column in self.columns.items():
            column.append(cells.get(name))

    def extremes(self):
        return [pick(self.columns[name]) for name in ("Pay", "Pension") for pick in (min, max)]

    def write(self, folder):
        return write_csv(folder / "staff.csv", [list(self.columns), *zip(*self.columns.values(), strict=True)])


@pytest.fixture
def reports(command, tmp_path):
    """The report of a run as it is by default, and with small groups."""

    def run(source, *options):
        run = ["run", source, "--effort", "quick", *options]
        command(*run, "--report", tmp_path / "a.xlsx")
        command(*run, "--report", tmp_path / "b.xlsx", LIFTED)
        return Workbook(tmp_path / "a.xlsx"), Workbook(tmp_path / "b.xlsx")

    return run


@pytest.fixture
def models(command, tmp_path):
    """The model-only file of a run as it is by default, and with small groups."""

    def run(source, *options):
        run = ["run", source, "--effort", "quick", "--model-only", *options]
        command(*run, "--save", tmp_path / "a.rime")
        command(*run, "--save", tmp_path / "b.rime", LIFTED)
        return ModelFile(tmp_path / "a.rime"), ModelFile(tmp_path / "b.rime")

    return run


@pytest.fixture
def labels(command, tmp_path):
    """What each of the two files of `models` makes of a table: every row's cluster and confidence."""

    def apply(source):
        for name in "ab":
            command("apply", tmp_path / f"{name}.rime", source, "--out", tmp_path / "labelled.csv")
            header, *rows = read_csv(tmp_path / "labelled.csv")
            yield np.array([[row[header.index(name)] for name in ("Cluster", "Confidence")] for row in rows], float)

    return apply


@pytest.mark.parametrize(("seed", "scale"), list(enumerate(SCALES)))
def test_a_report_gives_no_planted_value_directly_or_by_subtraction(reports, tmp_path, seed, scale):
    staff = Staff(seed)
    few = 1 + seed % 2
    staff.plant("Payout", group=0, count=5)
    payouts = staff.plant("Payout", group=1, count=few)
    bosses = staff.rng.uniform(4e6, 4.1e6, few).round(2).tolist()
    for pay in bosses:
        staff.add(Pay=pay, Pension=pay * 7, Team="Board")
    staff.columns["Team"][0] = "Archives"
    secrets = [np.mean(payouts), np.mean(bosses), 7 * np.mean(bosses)]
    options = ["-k", 3, "--scale", scale, "--columns", "Pay,Pension", "--truth", "Team"]

    report, lifted = reports(staff.write(tmp_path), *options)

    sizes = [*staff.sizes, few]
    guesses = numbers_in(report.text)
    for column, counts in {"Pay": sizes, "Pension": sizes, "Payout": [5, few, 0]}.items():
        guesses += report.by_subtraction(column, counts)
    assert [row[2] for row in report.sheets["Clusters"][1:]] == sizes
    assert recovered([*secrets, *payouts, *staff.extremes()], guesses) == []
    assert [word for word in ("Board", "Archives") if word in report.text] == []
    assert recovered(secrets, numbers_in(lifted.text)) == secrets
    assert [word for word in ("Board", "Archives") if word in lifted.text] == ["Board", "Archives"]


@pytest.mark.parametrize("scale", ["none", "zscore"])
def test_other_values_in_the_withheld_cells_change_no_figure_in_the_table_s_units(reports, tmp_path, scale):
    """So no sum that a reader could think of gives them back."""
    seen = []
    for factor in (1, 1.3):
        staff = Staff(7)
        staff.plant("Payout", group=0, count=4)
        staff.columns["Payout"][-1] = factor * 15e6
        staff.add(Pay=factor * 4e6, Pension=factor * 3e7, Team=f"Board {factor}", Payout=factor * 2e7)
        options = ["-k", 3, "--scale", scale, "--columns", "Pay,Pension", "--truth", "Team"]
        report, lifted = reports(staff.write(tmp_path), *options)
        seen.append({title: report.sheets[title] for title in ("Profiles", "Rules", "True labels", "Columns")})
        assert "in the prepared columns" in lifted.text
        assert "in the prepared columns" not in report.text

    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("seed", "scale", "method"),
    [
        (0, "auto", "rime"),
        (1, "none", "kmeans"),
        (2, "zscore", "fuzzy"),
        (3, "minmax", "rime"),
        (4, "minmax", "mixture"),
        (5, "robust", "rime"),
    ],
)
def test_a_model_holds_no_extreme_and_labels_new_rows_as_before(models, labels, tmp_path, seed, scale, method):
    staff = Staff(seed)
    options = ["-k", 3, "--scale", scale, "--method", method, "--columns", "Pay,Pension"]
    model, lifted = models(staff.write(tmp_path), *options)
    anywhere = staff.rng.uniform([2e5, 1e6], [8e5, 6e6], (500, 2)).tolist()

    passed_on, original = labels(write_csv(tmp_path / "new.csv", [["Pay", "Pension"], *anywhere]))

    ranges = [np.ptp(staff.columns[name]) for name in ("Pay", "Pension")]
    secrets = [*staff.extremes(), *ranges]
    assert recovered(secrets, model.guesses(), within=1e-6) == []
    assert scale != "minmax" or recovered(secrets, lifted.guesses(), within=1e-6) == secrets
    assert np.array_equal(passed_on[:, 0], original[:, 0])
    assert passed_on[:, 1] == pytest.approx(original[:, 1], abs=2e-3)
    assert model.centres("Pay") == pytest.approx(lifted.centres("Pay"))
    assert str(tmp_path.name) not in model.text


@pytest.mark.parametrize(("seed", "scale"), list(enumerate(SCALES)))
def test_a_model_holds_no_value_of_a_short_column_and_no_rare_category(models, labels, tmp_path, seed, scale):
    staff = Staff(seed)
    payouts = staff.plant("Payout", group=0, count=3 + 2 * seed)
    staff.columns["Team"][0] = "Archives"
    staff.columns["Team"][1] = "ARCHIVES "
    source = staff.write(tmp_path)
    options = ["-k", 2, "--scale", scale, "--columns", "Pay,Pension,Team,Payout", "--weight", "Payout=0.01"]

    model, lifted = models(source, *options)

    # The mean of a column with its blanks filled, set against the centres, would tell what they were filled with.
    payout = model.features["Payout"]
    blanks = len(staff.groups) - len(payouts)
    total = model.sizes @ model.centres("Payout")
    fill_by_subtraction = payout["fill"] + (payout["centre"] * len(staff.groups) - total) / blanks
    assert recovered(payouts, [*model.guesses(), fill_by_subtraction], within=1e-5) == []
    assert recovered(payouts, lifted.guesses(), within=1e-5) != []
    assert "archives" not in model.text.lower()
    assert "archives" in lifted.text.lower()
    passed_on, original = labels(source)
    assert np.array_equal(passed_on[2:, 0], original[2:, 0])


@pytest.mark.parametrize(("usual", "rare"), [(0, 734_567.25), (734_567.25, 123_456.5)])
def test_a_model_does_not_hold_the_rare_one_of_a_column_s_two_values(models, labels, tmp_path, usual, rare):
    staff = Staff(0)
    staff.columns["Payout"] = [rare] + [usual] * (len(staff.groups) - 1)
    source = staff.write(tmp_path)

    model, lifted = models(source, "-k", 2, "--columns", "Pay,Pension,Payout")

    from_the_centre = model.centres("Payout")[0] * model.sizes[0] - usual * (model.sizes[0] - 1)
    assert recovered([rare], [*model.guesses(), from_the_centre], within=1e-3) == []
    assert recovered([rare], lifted.guesses()) == [rare]
    passed_on, original = labels(source)
    assert np.array_equal(passed_on[:, 0], original[:, 0])


def test_a_model_does_not_hold_the_unit_of_a_long_tail_of_three_rows(models, tmp_path):
    staff = Staff(0)
    payouts = [123_457.5, 234_568.5, 345_679.5]
    staff.columns["Payout"] = payouts + [0] * (len(staff.groups) - 3)

    model, lifted = models(staff.write(tmp_path), "-k", 2, "--columns", "Pay,Pension,Payout", "--weight", "Payout=0.1")

    assert recovered(payouts, model.guesses(), within=1e-3) == []
    assert lifted.features["Payout"]["log_unit"] == payouts[1]


def test_a_model_s_centres_do_not_add_up_to_the_one_value_that_was_capped(models, labels, tmp_path):
    highest = 1_234_567.5
    pay = [*np.random.default_rng(0).normal(1e6, 40_000, 300).round(2).tolist(), highest]
    source = write_csv(tmp_path / "a.csv", [["Pay"], *zip(pay)])

    def worked_back(file):
        feature = file.features["Pay"]
        cut_off = feature["centre"] * len(pay) - file.sizes @ file.centres("Pay")
        return feature["centre"] + feature["cap"] * feature["spread"] + cut_off

    model, lifted = models(source, "-k", 3)

    assert recovered([highest], [worked_back(lifted)]) == [highest]
    assert recovered([highest], [worked_back(model)], within=0.02) == []
    passed_on, original = labels(source)
    assert np.array_equal(passed_on[:-1], original[:-1])


def test_the_reach_of_a_model_does_not_tell_how_far_its_farthest_row_is(models, tmp_path):
    reaches = []
    for farthest in (50, 52):
        source = write_csv(tmp_path / "a.csv", [["x"], *([x + 0.5] for x in range(-10, 10)), [farthest]])
        reaches.append([file.model["reach"] for file in models(source, "-k", 1, "--scale", "none")])

    (first, first_lifted), (second, second_lifted) = reaches
    assert first_lifted < second_lifted <= first == second


def test_the_staff_table_s_page_gives_no_severance_pay_away(command, tmp_path, qapp):
    source = DATA / "faults" / "staff.csv"

    printed = command("run", source, "-k", 3, "--report", tmp_path / "a.html")

    page = (tmp_path / "a.html").read_text("utf-8")
    assert [secret for secret in ("18,250", "73,400", "45,825") if secret in page] == []
    assert "Means of only one or two values are withheld: “Severance”" in page
    assert "In “a.html”: " in printed


def refusal_of(capsys, *arguments):
    assert main([str(argument) for argument in arguments]) == 2
    return capsys.readouterr().err


def test_a_model_with_a_one_row_cluster_is_refused_before_anything_is_written(command, capsys, tmp_path):
    staff = Staff(0)
    staff.add(Pay=4e6, Pension=3e7, Team="Board")
    source = staff.write(tmp_path)
    last = len(staff.groups) + 1
    files = ["--save", tmp_path / "a.rime", "--out", tmp_path / "a.csv", "--report", tmp_path / "a.xlsx"]
    run = ["run", source, "-k", 3, "--scale", "zscore", "--model-only", *files]

    message = refusal_of(capsys, *run, "--leave-out", 2)

    assert "Cluster 3 has only 1 row." in message
    assert f"--leave-out 2,{last}." in message
    assert list(tmp_path.iterdir()) == [source]
    assert command(*run, "--leave-out", f"2,{last}", "--json")["rows"] == last - 2
    assert ModelFile(tmp_path / "a.rime").model["recipe"]["excluded"] == []


@pytest.mark.parametrize("method", ["rime", "fuzzy"])
def test_a_model_is_refused_if_a_centre_is_the_median_but_for_one_row(command, capsys, tmp_path, method):
    staff = Staff(1)
    staff.plant("Payout", group=0, count=21)
    (payout,) = staff.plant("Payout", group=1, count=1)
    run = ["run", staff.write(tmp_path), "-k", 2, "--method", method, "--columns", "Pay,Pension,Payout"]
    run += ["--weight", "Payout=0.01", "--scale", "zscore", "--blanks", "fill"]
    run += ["--save", tmp_path / "a.rime", "--model-only"]

    message = refusal_of(capsys, *run)

    assert "“Payout” is filled in for only 1 row of cluster 2." in message
    assert f"--leave-out {staff.columns['Payout'].index(payout) + 1}." in message
    command(*run, LIFTED)
    lifted = ModelFile(tmp_path / "a.rime")
    worked_back = lifted.centres("Payout")[1] * lifted.sizes[1] - lifted.features["Payout"]["fill"] * (
        lifted.sizes[1] - 1
    )
    assert recovered([payout], [worked_back], within=0.01) == [payout]


def test_a_mixture_is_refused_if_its_covariances_spell_out_a_row(command, capsys, tmp_path):
    staff = Staff(2)
    staff.columns["Payout"] = [1] + [0] * (staff.sizes[0] - 1) + [row % 2 for row in range(staff.sizes[1])]
    run = ["run", staff.write(tmp_path), "-k", 2, "--method", "mixture", "--columns", "Pay,Pension,Payout"]
    run += ["--scale", "none", "--save", tmp_path / "a.rime", "--model-only"]

    message = refusal_of(capsys, *run)

    assert "rows of cluster 1 differ from the rest in “Payout”" in message
    assert "--leave-out 1." in message
    command(*run, LIFTED)
    lifted = ModelFile(tmp_path / "a.rime")
    covariance = lifted.arrays["covariances"][lifted.arrays["clusters"].argmin()]
    worked_back = lifted.centres("Pay")[0] + covariance[0, 2] * lifted.sizes[0]
    assert worked_back == pytest.approx(staff.columns["Pay"][0])
    command(*run, "--covariance", "diagonal")
