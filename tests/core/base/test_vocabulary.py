"""The words that recognise users' data are data themselves."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support.reading import text_cells

from core.base import vocabulary
from core.table.cells import matches

ROOT = Path(__file__).parents[3]
FILES = sorted((ROOT / "resources" / "vocabulary").glob("*/*.toml"))

PORTUGUESE = {
    "cells": 'blank = ["em branco"]',
    "rows": 'total = ["soma"]\nnote = ["fonte"]',
    "numbers": 'currency = ["Esc."]',
    "calendar": 'months = ["jan, fev, mar, abr, mai, jun, jul, ago, set, out, nov, dez"]',
    "names": 'id = ["matrícula"]',
}
PORTUGUESE_TABLE = """loja,matrícula,dia,preço,cor
a,71,1 fev 2024,Esc. 10,azul
b,15,2 fev 2024,Esc. 20,azul
c,40,3 fev 2024,Esc. 40,em branco
Soma,,,Esc. 70,
Fonte,,,,
"""
DESCRIBE_TABLE = """
import json, sys
from core.base.tasks import finish
from core.prepare.inspection import inspect_table
from core.readers.reading import read_pasted

table = finish(read_pasted(json.load(sys.stdin)))
roles = finish(inspect_table(table)).defaults
print(json.dumps({
    "rows": table.rows,
    "kinds": [column.kind for column in table.columns[2:4]],
    "blanks": table.columns[4].missing,
    "reason": str(roles[table.columns[1].name].reason),
}))
"""


def lists_in(path):
    """Each list of a file: its kind, its entries, and the comment above it."""
    text = path.read_text("utf-8")
    for name, entries in tomllib.loads(text).items():
        comment = re.search(rf"((?:^#.*\n)*)^{name} = ", text, re.MULTILINE)[1]
        yield f"{path.parent.name}.{name}", entries, comment


def read_in_new_process(text, folder):
    """What a new process makes of a table, if it looks for the `resources` package in this folder first."""
    process = subprocess.run(
        [sys.executable, "-c", DESCRIBE_TABLE],
        input=json.dumps(text),
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=True,
    )
    return json.loads(process.stdout)


def test_a_new_language_needs_only_new_files(tmp_path):
    folder = shutil.copytree(ROOT / "resources" / "vocabulary", tmp_path / "resources" / "vocabulary")
    shutil.copy(ROOT / "resources" / "__init__.py", folder.parent)
    before = read_in_new_process(PORTUGUESE_TABLE, tmp_path)
    # As Notepad saves it, and with the companion that macOS adds on some disks.
    for topic, text in PORTUGUESE.items():
        (folder / topic / "pt.toml").write_text(text, "utf-8-sig")
        (folder / topic / "._pt.toml").write_bytes(b"\x00\x05\x16\x07")

    after = read_in_new_process(PORTUGUESE_TABLE, tmp_path)

    assert before == {"rows": 5, "kinds": ["text", "text"], "blanks": 2, "reason": "Amounts that vary"}
    assert after == {"rows": 3, "kinds": ["date", "number"], "blanks": 1, "reason": "Looks like an ID"}


def test_all_languages_apply_at_once():
    assert {"total", "summe", "итого", "合计"} <= vocabulary.words("rows.total")


def test_the_words_for_yes_and_no():
    assert vocabulary.words("answers.yes") >= {"yes", "y", "true", "是"}
    assert vocabulary.words("answers.no") >= {"no", "n", "false", "否"}
    assert vocabulary.words("answers.yes").isdisjoint(vocabulary.words("answers.no"))


def test_asking_for_a_misspelt_list_is_an_error():
    with pytest.raises(KeyError):
        vocabulary.words("rows.totl")


def test_the_code_asks_for_every_list():
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("core/**/*.py"))

    kinds = {kind for path in FILES for kind, _, _ in lists_in(path)}

    assert [kind for kind in kinds if not re.search(f"[\"']{re.escape(kind)}[\"']", code)] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_list_says_how_it_is_matched_and_its_entries_can_match(path):
    for kind, entries, comment in lists_in(path):
        assert comment, kind
        assert isinstance(entries, list), kind
        assert entries, kind
        assert all(entries), kind
        assert entries == [entry.strip() for entry in entries]
        if "exactly this case" not in comment:
            assert entries == [entry.lower() for entry in entries]


def test_entries_are_plain_text_to_both_kinds_of_regular_expression():
    entries = ["kr.", "a b", "(x)", "$", "^", "-", "]", "元"]
    others = ["krx", "x", "A", ""]

    pattern = f"^{vocabulary.any_of(entries)}$"

    expected = [True] * len(entries) + [False] * len(others)
    assert [bool(re.match(pattern, text)) for text in entries + others] == expected
    assert matches(text_cells(entries + others), pattern).tolist() == expected


def test_the_longest_entry_is_tried_first():
    assert re.match(vocabulary.any_of(["k", "kr", "kr."]), "kr. 5")[0] == "kr."


@pytest.mark.parametrize(
    ("name", "is_match"),
    [("id", True), ("order id 2", True), ("width", False), ("idea", False), ("paid", False), ("客户编号表", True)],
)
def test_a_word_stands_alone_unless_its_script_has_no_spaces(name, is_match):
    assert bool(re.search(vocabulary.any_word_of(["id", "编号"]), name)) == is_match
