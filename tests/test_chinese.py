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


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language("en")


def sentences():
    """The templates of every call that makes a sentence. They must be literals, or none could be extracted."""
    for path in {*ROOT.glob("core/**/*.py"), *ROOT.glob("rimegui/**/*.py")} - {ROOT / "core" / "base" / "text.py"}:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in ("Text", "tr", "plural"):
                yield [ast.literal_eval(argument) for argument in node.args[: 2 if name == "plural" else 1]]


def test_every_sentence_is_translated_with_the_same_placeholders():
    def placeholders(text):
        return {(name, style) for _, name, style, _ in Formatter().parse(text) if name}

    class Untranslated(gettext.NullTranslations):
        def gettext(self, message):
            pytest.fail(f"Run resources/locale/update, and translate: {message}")

        def ngettext(self, one, many, n):
            self.gettext(one)

    with (ROOT / "resources" / "locale" / "zh.mo").open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    catalogue.add_fallback(Untranslated())
    found = list(sentences())
    assert len(found) > 600
    for forms in found:
        chinese = catalogue.ngettext(*forms, 2) if len(forms) == 2 else catalogue.gettext(*forms)
        assert placeholders(chinese) == placeholders(forms[-1])


def test_the_window_names_and_report_are_chinese(user):
    user.choose(user.commands.languages["zh"])
    user.leave()
    user.start()
    names = ["编号", "日期", "地区", "渠道", "年龄", "收入", "订单数", "客单价", "间隔天数"]
    rows = [[*row[:2], "北", "店", *row[4:]] for row in sample_rows("customers")[1:]]
    user.drop(write_csv(user.folder / "客户.csv", [names, *rows]))
    user.run()
    for place in range(5):
        user.press(f"Ctrl+{place + 1}")
    shown = [x.text() for kind in (QLabel, QAbstractButton) for x in user.window.findChildren(kind)]
    shown += [action.text() for action in user.window.findChildren(QAction) if action.associatedObjects()]
    report = user.press("Ctrl+P", "报告.html").read_text("utf-8").partition("<body>")[2]
    words = set(re.findall(r"[A-Za-z]{3,}", " ".join([*shown, *user.names, re.sub("<[^>]*>", " ", report)])))
    names = "RIME Kmeans RimeCluster SSE CSV XLSX SQL Markdown LaTeX English csv Jaccard Anderson Fisher scikit learn"
    assert words <= {*names.split(), "Forina", "UCI", "Excel", "OpenDocument", "Parquet", "SPSS", "ARFF", "MATLAB"}
    assert any("收入高" in name or "收入很高" in name for name in user.names)


def test_keys_and_column_names_stay_english(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RIMECLUSTER_LANGUAGE", "zh_CN")
    source = write_csv(tmp_path / "a.csv", sample_rows("customers"))
    assert main(["run", str(source), "--json", "--out", str(tmp_path / "b.csv")]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["verdict"] == "clear" and "中位数" in found["notices"][0]
    assert read_csv(tmp_path / "b.csv")[0][-3:] == ["Cluster", "Cluster name", "Confidence"]
