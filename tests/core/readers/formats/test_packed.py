"""Tables in archives."""

import bz2
import gzip
import io
import lzma
import random
import struct
import tarfile
import tracemalloc
import zipfile
from importlib.resources import files
from types import SimpleNamespace

import pytest
from support.reading import IMPORT, assert_table_or_message, damage, read_bytes, refusal, rows_of, sentences
from support.tables import read

from core.base import limits
from core.readers.formats import packed

SALES = b"Town,Sales\nLeeds,10\nYork,25\nHull,31\n"
ROWS = [["Leeds", "10"], ["York", "25"], ["Hull", "31"]]
FORMATS = sorted((files("resources") / "formats").iterdir(), key=str)
DAMAGED = "The archive is damaged or incomplete: save or download it again."
#: Where a zip's list of files has an entry's flags, and the size that it unpacks to.
FLAGS = 8
SIZE = 24


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def tarred(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


def restated(archive, place, value):
    """A zip of one file, with these bytes in its list of files."""
    start = archive.rindex(b"PK\x01\x02") + place
    return archive[:start] + value + archive[start + len(value) :]


PACKERS = {
    "gzip": lambda content: gzip.compress(content, compresslevel=1, mtime=0),
    "gzip in two parts": lambda content: gzip.compress(content[:9], mtime=0) + gzip.compress(content[9:], mtime=0),
    "bzip2": bz2.compress,
    "xz": lambda content: lzma.compress(content, preset=0),
    "zip": lambda content: zipped({"data/table": content}),
    "tar": lambda content: tarred({"./table": content}),
    "tar.gz": lambda content: gzip.compress(tarred({"./table": content, "./._table": b"1,2\n" * 99}), mtime=0),
    "gzip in a zip": lambda content: zipped({"table.gz": gzip.compress(content, mtime=0)}),
}


@pytest.mark.parametrize("packer", PACKERS)
def test_a_packed_table_is_read(tmp_path, packer):
    table = read_bytes(tmp_path, PACKERS[packer](SALES))

    assert rows_of(table) == ROWS
    assert table.source.sheets == ()
    assert sentences(table) == []


@pytest.mark.parametrize("packer", ["gzip", "zip"])
@pytest.mark.parametrize("path", [*FORMATS, IMPORT / "utf16_unicode_text.txt"], ids=lambda path: path.name)
def test_any_format_reads_as_it_does_unpacked(tmp_path, packer, path):
    plain = read(path)

    table = read_bytes(tmp_path, PACKERS[packer](path.read_bytes()))

    assert rows_of(table) == rows_of(plain)
    assert table.source.options == plain.source.options
    assert table.source.sheets == plain.source.sheets


def test_what_cannot_be_a_table_is_passed_over(tmp_path):
    numbers = b"1,2\n" * 999
    others = {
        "data/": b"",
        "__MACOSX/data/._sales.csv": numbers,
        ".DS_Store": numbers,
        "data\\Thumbs.db": numbers,
        "README.md": numbers,
        "codebook.pdf": b"%PDF-" + numbers,
        "tool.exe": b"MZ\0\0" + numbers,
        "empty.csv": b"",
    }

    table = read_bytes(tmp_path, zipped(others | {"data/sales.csv": SALES}))

    assert rows_of(table) == ROWS
    assert sentences(table) == []


def test_the_table_is_preferred_to_longer_prose_beside_it(tmp_path):
    definition = b'"GDP","The sum of the value that all resident producers add to the economy in a year"\n'
    content = zipped(
        {"Metadata.csv": b"Code,Note\n" + definition * 2, "API.csv": SALES, "LICENCE": b"Free to use " * 9}
    )

    table = read_bytes(tmp_path, content)

    assert rows_of(table) == ROWS
    assert table.source.sheets == ("Metadata.csv", "API.csv", "LICENCE")
    assert sentences(table) == ["Read the table “API.csv”. The file also holds “Metadata.csv”, “LICENCE”."]


def test_a_chosen_table_is_read_without_a_notice(tmp_path):
    table = read_bytes(tmp_path, zipped({"a.csv": SALES, "b.csv": b"x,y\n1,2\n"}), sheet="b.csv")

    assert rows_of(table) == [["1", "2"]]
    assert sentences(table) == []


def test_the_sheets_of_a_workbook_among_other_tables_can_be_chosen(tmp_path):
    workbook = IMPORT / "multi_sheet_title.xlsx"
    plain = read(workbook)
    content = zipped({"book.xlsx": workbook.read_bytes(), "sales.csv": SALES})

    table = read_bytes(tmp_path, content)

    assert table.source.sheets == (*(f"book.xlsx > {sheet}" for sheet in plain.source.sheets), "sales.csv")
    assert rows_of(read_bytes(tmp_path, content, sheet=table.source.options.sheet)) == rows_of(plain)
    assert "no sheet “x”" in refusal(read_bytes, tmp_path, content, sheet="book.xlsx > x")


def test_a_refusal_names_its_table_and_offers_the_others(tmp_path):
    content = zipped({"broken.csv": SALES + b'"Bath,4\nEly,5\n', "small.csv": b"x,y\n1,2\n"})

    with pytest.raises(ValueError, match=r"^“broken\.csv”: A quotation mark on line 5") as raised:
        read_bytes(tmp_path, content)

    assert raised.value.sheets == ("broken.csv", "small.csv")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({}), "holds no table"),
        (zipped({"photo.png": b"\x89PNG"}), "holds no table"),
        (restated(zipped({"a.csv": SALES}), FLAGS, b"\x01"), "protected by a password"),
        (zipped({"a.csv": SALES}, zipfile.ZIP_BZIP2), "packed in a way that cannot be read"),
        (zipped({"project.json": b"{}", "table.parquet": SALES}), "a document or a project"),
        (PACKERS["gzip"](PACKERS["gzip"](PACKERS["gzip in a zip"](SALES))), "only further archives"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_read_is_refused_with_the_cause(tmp_path, content, cause):
    assert cause in refusal(read_bytes, tmp_path, content)


@pytest.mark.parametrize("packer", ["gzip", "bzip2", "xz", "zip", "tar.gz"])
def test_an_archive_that_is_cut_short_is_refused(tmp_path, packer):
    assert refusal(read_bytes, tmp_path, PACKERS[packer](SALES)[:-5]) == DAMAGED


def test_a_zip_that_understates_its_size_is_damaged(tmp_path):
    content = restated(zipped({"a.csv": SALES * 99}), SIZE, struct.pack("<I", len(SALES)))

    assert refusal(read_bytes, tmp_path, content) == DAMAGED


@pytest.mark.parametrize("packer", ["gzip", "zip"])
@pytest.mark.parametrize(
    ("limit", "cause"), [("size", "unpacks to more than"), ("rows", "1,000 rows"), ("memory", "of memory")]
)
def test_a_file_past_the_limits_is_refused_without_being_held(tmp_path, monkeypatch, packer, limit, cause):
    most = 2**25
    content = PACKERS[packer](b"1,2\n" * (most // 4 + 1))
    if packer == "gzip":
        # A gzip's last part states only its own size.
        content += gzip.compress(b"1,2\n")
    monkeypatch.setattr(packed, "MOST_UNMEASURED_BYTES", 2**16)
    if limit == "size":
        monkeypatch.setattr(limits, "MOST_BYTES", most)
    elif limit == "rows":
        monkeypatch.setattr(limits, "MOST_ROWS", 1_000)
    else:
        monkeypatch.setattr(limits.psutil, "virtual_memory", lambda: SimpleNamespace(available=4 * most))

    tracemalloc.start()
    message = refusal(read_bytes, tmp_path, content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert cause in message
    assert peak < most * 0.75


@pytest.mark.parametrize(("limit_share", "is_refused"), [(0.75, True), (1, False)])
def test_a_stream_s_size_is_foretold_from_its_start(tmp_path, monkeypatch, limit_share, is_refused):
    chance = random.Random(0)
    text = "id,x\n" + "".join(f"{row},{chance.random()}\n" for row in range(80_000))
    content = PACKERS["gzip"](text.encode())
    monkeypatch.setattr(packed, "MOST_UNMEASURED_BYTES", 2**18)
    monkeypatch.setattr(packed, "CHUNK_BYTES", 2**16)
    monkeypatch.setattr(limits, "MOST_BYTES", limit_share * len(text))

    if is_refused:
        # Unpacking as far as the limit would run into the damage.
        half = len(content) // 2
        assert "unpacks to more than" in refusal(read_bytes, tmp_path, content[:half].ljust(len(content), b"\xff"))
    else:
        assert read_bytes(tmp_path, content).rows == 80_000


def test_line_breaks_inside_cells_are_not_counted_as_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "MOST_UNMEASURED_BYTES", 10)
    monkeypatch.setattr(limits, "MOST_ROWS", 4)

    assert read_bytes(tmp_path, gzip.compress(SALES + b'"' + b"Bath\n" * 20 + b'",4\n')).rows == 4


def test_a_file_that_is_measured_first_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "MOST_UNMEASURED_BYTES", 10)
    monkeypatch.setattr(packed, "CHUNK_BYTES", 4)

    assert rows_of(read_bytes(tmp_path, gzip.compress(SALES))) == ROWS


@pytest.mark.parametrize("packer", PACKERS)
def test_damaged_bytes_give_a_table_or_a_message(tmp_path, packer):
    content = PACKERS[packer](SALES)

    for seed in range(30):
        assert_table_or_message(tmp_path, damage(content, seed))
