"""A column's name as words."""

import tomllib
from pathlib import Path

import pytest

from core.base import vocabulary
from core.prepare.roles.names import Name

VOCABULARY = Path(vocabulary.__file__).parents[2] / "resources" / "vocabulary"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("CustomerID", "customer id"),
        ("IPAddress", "ip address"),
        ("OrderIDs", "order ids"),
        ("WTMEC2YR", "wtmec 2 yr"),
        ("Código_Postal", "codigo postal"),
        ("客户ID号", "客 户 id 号"),
        ("ＩＤ", "id"),
        ("Store #", "store no"),
        ("Weight (kg)", "weight"),
        ("%", ""),
    ],
)
def test_a_name_s_words(text, words):
    assert " ".join(Name.of(text).words) == words


@pytest.mark.parametrize(
    ("text", "subject"),
    [("Country of birth", "country"), ("Distance to store", "distance"), ("occ10", "occ"), ("In store", "instore")],
)
def test_a_name_s_subject(text, subject):
    assert Name.of(text).subject.joined == subject


@pytest.mark.parametrize("topic", ["names", "periods", "weights", "surveys", "margins", "outcomes"])
def test_every_entry_matches_a_column_of_that_name(topic):
    lists = [tomllib.loads(path.read_text("utf-8")) for path in (VOCABULARY / topic).glob("*.toml")]
    entries = [(f"{topic}.{name}", entry) for found in lists for name in found for entry in found[name]]

    assert [entry for kind, entry in entries if not Name.of(entry.upper()).mentions(kind)] == []
