"""The translation is complete, and changes nothing that scripts rely on."""

import ast
import gettext
import json
import re
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QLabel
from support.tables import read_csv, sample_rows, write_csv

from core.base.text import use_language
from rimegui.cli.main import main

ROOT = Path(__file__).parents[1]
#: The calls that make a sentence, and how many of their arguments are its templates.
TEMPLATES_IN_A_CALL = {"Text": 1, "tr": 1, "plural": 2}
#: The names of programs, formats, methods and people.
UNTRANSLATED_WORDS = {
    *("RimeCluster", "RIME", "Kmeans", "SSE", "Jaccard", "Ward", "English"),
    *("CSV", "csv", "XLSX", "SQL", "Markdown", "LaTeX", "Excel", "OpenDocument", "Parquet", "SPSS", "ARFF", "MATLAB"),
    *("Anderson", "Fisher", "Forina", "UCI", "scikit", "learn"),
    *("JSON", "SAS", "Stata"),
}


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language("en")


class Untranslated(gettext.NullTranslations):
    def gettext(self, message):
        pytest.fail(f"Run resources/locale/update, and translate: {message}")

    def ngettext(self, one, many, n):
        self.gettext(one)


def sentences():
    """The templates of every call that makes a sentence. They must be literals, or none could be extracted."""
    sources = {*ROOT.glob("core/**/*.py"), *ROOT.glob("rimegui/**/*.py")}
    for path in sources - {ROOT / "core" / "base" / "text.py"}:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in TEMPLATES_IN_A_CALL:
                yield [ast.literal_eval(argument) for argument in node.args[: TEMPLATES_IN_A_CALL[node.func.id]]]


def placeholders(template):
    return {(name, style) for _, name, style, _ in Formatter().parse(template) if name}


def texts_in(window):
    widgets = [*window.findChildren(QLabel), *window.findChildren(QAbstractButton)]
    entries = [action for action in window.findChildren(QAction) if action.associatedObjects()]
    return [shown.text() for shown in (*widgets, *entries)]


def test_every_sentence_is_translated_with_the_same_placeholders():
    with (ROOT / "resources" / "locale" / "zh.mo").open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    catalogue.add_fallback(Untranslated())
    all_sentences = list(sentences())
    assert len(all_sentences) > 600

    for forms in all_sentences:
        chinese = catalogue.ngettext(*forms, 2) if len(forms) == 2 else catalogue.gettext(*forms)
        assert placeholders(chinese) == placeholders(forms[-1])


def test_the_window_names_and_report_are_chinese(user):
    user.choose(user.commands.languages["zh"])
    assert user.banner == "The language changes the next time that RimeCluster starts. 语言将在下次启动时更改。"
    user.restart()
    header = ["编号", "日期", "地区", "渠道", "年龄", "收入", "订单数", "客单价", "间隔天数"]
    rows = [[*row[:2], "北", "店", *row[4:]] for row in sample_rows("customers")[1:]]

    user.drop(write_csv(user.folder / "客户.csv", [header, *rows]))
    user.run()
    for number in range(1, 6):
        user.press(f"Ctrl+{number}")
    user.build_every_tab()
    on_screen = texts_in(user.window)
    _, _, report = user.press("Ctrl+P", "报告.html").read_text("utf-8").partition("<body>")

    everything = " ".join([*on_screen, *user.names, re.sub("<[^>]*>", " ", report)])
    assert set(re.findall(r"[A-Za-z]{3,}", everything)) <= UNTRANSLATED_WORDS
    assert any("收入高" in name or "收入很高" in name for name in user.names)


def test_keys_and_column_names_stay_english(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RIMECLUSTER_LANGUAGE", "zh_CN")
    source = write_csv(tmp_path / "a.csv", sample_rows("customers"))

    assert main(["run", str(source), "--json", "--out", str(tmp_path / "b.csv")]) == 0

    printed = json.loads(capsys.readouterr().out)
    assert printed["verdict"] == "clear"
    assert "估算" in printed["notices"][0]
    assert read_csv(tmp_path / "b.csv")[0][-3:] == ["Cluster", "Cluster name", "Confidence"]
