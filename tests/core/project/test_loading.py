"""A project that cannot be trusted gets a message, and never a wrong answer."""

import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tables import DATA

from core import UserError
from core.base.tasks import finish
from core.project.archive import FORMAT_VERSION
from core.project.loading import open_model, open_project
from core.project.saving import save_project

RELEASED = DATA / "format-1" / "customers.rime"


@pytest.fixture(scope="module", params=["format 1", "today's format"])
def original(request, tmp_path_factory):
    if request.param == "format 1":
        return RELEASED
    path = tmp_path_factory.mktemp("projects") / "today.rime"
    finish(save_project(finish(open_project(RELEASED)), path))
    return path


@pytest.fixture
def rewritten(original, tmp_path):
    """A copy of the project, with a change to its document."""

    def rewrite(change):
        with zipfile.ZipFile(original) as old, zipfile.ZipFile(tmp_path / "a.rime", "w") as new:
            document = json.loads(old.read("project.json"))
            change(document)
            for name in old.namelist():
                new.writestr(name, json.dumps(document) if name == "project.json" else old.read(name))
        return tmp_path / "a.rime"

    return rewrite


def test_an_unchanged_copy_opens(rewritten):
    project = finish(open_project(rewritten(lambda document: None)))

    assert project.table.rows == 120
    assert [run.result.recipe.search.method for run in project.runs] == ["rime", "mixture"]
    assert project.model.names[0] == "Regulars"


def test_a_newer_project_asks_for_an_update(rewritten):
    with pytest.raises(UserError, match="newer RimeCluster"):
        finish(open_project(rewritten(lambda document: document.update(version=FORMAT_VERSION + 1))))


DAMAGE = {
    "another format": lambda document: document.update(format="other"),
    "no such version": lambda document: document.update(version=0),
    "no runs": lambda document: document.pop("runs"),
    "no such current run": lambda document: document.update(current=2),
    "a feature too few": lambda document: document["model"]["features"].pop(),
    "a cluster too few": lambda document: document["model"]["clusters"].pop(),
    "a column too few": lambda document: document["recipe"]["columns"].pop(),
    "no such role": lambda document: document["recipe"]["columns"][0].update(role="other"),
    "no such true labels": lambda document: document["recipe"].update(truth="other"),
    "labels out of range": lambda document: document["runs"][0].update(labels=document["runs"][0]["rows"]),
    "other sizes": lambda document: document["runs"][0]["model"]["clusters"][0].update(size=1),
    "a left-out row past the end": lambda document: document["runs"][0].update(excluded=[120]),
    "no memberships": lambda document: document["runs"][1].update(memberships=None),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_parts_that_do_not_fit_together_are_called_damaged(rewritten, damage):
    with pytest.raises(UserError, match=r"“a\.rime” is damaged"):
        finish(open_project(rewritten(DAMAGE[damage])))


def test_a_project_without_clusters_opens_but_cannot_be_applied(rewritten):
    path = rewritten(lambda document: document.update(model=None, runs=[], current=None))

    assert finish(open_project(path)).table.rows == 120
    with pytest.raises(UserError, match="no clusters yet"):
        open_model(path)


@pytest.mark.parametrize("elsewhere", ["//server/share/a.csv", r"\\server\share\a.csv"])
def test_a_source_on_another_computer_is_forgotten(rewritten, elsewhere):
    project = finish(open_project(rewritten(lambda document: document["table"].update(path=elsewhere))))

    assert project.table.source.path is None


@given(where=st.floats(0, 1), removed=st.none() | st.integers(0, 200), inserted=st.binary(max_size=8))
def test_damaged_bytes_give_the_right_project_or_a_message(original, tmp_path_factory, where, removed, inserted):
    content = bytearray(original.read_bytes())
    start = int(where * len(content))
    content[start : start + (len(inserted) if removed is None else removed)] = inserted
    path = tmp_path_factory.mktemp("damage") / "a.rime"
    path.write_bytes(content)

    try:
        project = finish(open_project(path))
    except UserError as error:
        assert "damaged" in str(error) or "of memory" in str(error)
    else:
        assert np.array_equal(project.runs[1].result.labels, finish(open_project(original)).runs[1].result.labels)
