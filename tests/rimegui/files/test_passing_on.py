"""Reports and model-only files from the window, and the question about small groups."""

import pytest
from PySide6.QtWidgets import QMessageBox
from support.colleague import ModelFile, Workbook
from support.tables import DATA

Button = QMessageBox.StandardButton


@pytest.fixture
def staff(user):
    """In three clusters, of which the third is the boss alone."""
    user.drop(DATA / "faults" / "staff.csv")
    user.run(k=3)
    assert user.state.result.sizes.tolist() == [30, 30, 1]
    return user


@pytest.fixture
def answer(user, monkeypatch):
    """Says which of its own buttons the next question gets a click on, and whether its box is ticked first."""

    def plan(text, tick=False):
        def reply(box):
            user.questions.append(box.text())
            box.show()
            assert not box.checkBox().isChecked()
            if tick:
                user.click(box.checkBox(), wait=False, file=user.file)
            user.click(user.button(text, within=box), wait=False, file=user.file)
            return box.standardButton(box.clickedButton())

        monkeypatch.setattr(QMessageBox, "exec", reply)

    yield plan
    monkeypatch.setattr(QMessageBox, "exec", lambda _: Button.Discard)


def test_where_nothing_is_small_nothing_is_asked(user):
    user.sample("iris")
    user.run(k=3)

    report = user.choose(user.commands.export_report, "a.xlsx")
    model = user.choose(user.commands.save_model, "a.rime")

    assert user.questions == []
    assert report.exists()
    assert model.exists()


def test_a_report_says_what_it_withholds_and_the_tick_holds_for_one_file_only(staff, answer):
    answer("Continue", tick=True)
    lifted = Workbook(staff.choose(staff.commands.export_report, "lifted.xlsx"))
    answer("Continue")
    report = Workbook(staff.choose(staff.commands.export_report, "report.xlsx"))
    answer("Cancel")
    cancelled = staff.choose(staff.commands.export_report, "cancelled.xlsx")

    assert "Cluster 3 has fewer than three rows" in staff.questions[0]
    assert "“Severance” (clusters 1, 2)" in staff.questions[0]
    assert "112345" in lifted.text
    assert "112345" not in report.text
    assert not cancelled.exists()


def test_exporting_everything_asks_too(staff, answer):
    answer("Continue", tick=True)

    folder = staff.choose(staff.commands.export_all, ".")

    assert "The labelled rows hide nothing." in staff.questions[0]
    assert "112345" in Workbook(folder / "staff clusters" / "report.xlsx").text


def test_a_refused_model_offers_to_leave_the_row_out_which_one_undo_takes_back(staff, answer):
    answer("Leave out 1 row and run again")
    refused = staff.choose(staff.commands.save_model, "a.rime")

    assert "Cluster 3 has only 1 row." in staff.questions[0]
    assert not refused.exists()
    assert staff.state.result.recipe.preparation.excluded == (60,)
    assert staff.banner.startswith("Nothing has been saved yet")
    answer("Continue")
    assert ModelFile(staff.choose(staff.commands.save_model, "a.rime")).sizes.sum() == 60
    staff.focus()
    staff.undo()
    assert staff.state.recipe.preparation.excluded == ()


def test_a_refused_model_is_saved_only_with_the_tick_and_so_is_its_file_when_opened_again(staff, answer):
    answer("Continue", tick=True)
    saved = staff.choose(staff.commands.save_model, "a.rime")

    assert ModelFile(saved).centres("Salary")[2] > 100_000
    assert "small groups included" in staff.banner
    staff.drop(saved)
    answer("Cancel")
    assert not staff.choose(staff.commands.save_model, "b.rime").exists()
    assert "Cluster 3 has only 1 row." in staff.questions[-1]


def test_a_model_that_was_passed_on_can_be_opened_and_saved_again(user):
    user.sample("iris")
    user.set("scale", "Minimum")
    user.run(k=3)
    first = user.choose(user.commands.save_model, "a.rime")
    user.restart()

    user.drop(first)
    second = user.choose(user.commands.save_model, "b.rime")

    assert ModelFile(second).text == ModelFile(first).text
    assert ModelFile(first).features["petal length (cm)"]["centre"] == pytest.approx(3.758)
