"""Text files in any encoding."""

import pytest
import webencodings
from support.reading import read_bytes, refusal, rows_of

from core.readers import decoding

CITIES = "北京市朝阳区,2\n上海市浦东新区,3\n"


def test_chinese_far_down_a_large_file_decides_its_encoding(tmp_path):
    table = read_bytes(tmp_path, ("city,n\n" + "x,1\n" * 1_200_000 + CITIES).encode("gbk"))

    assert table.named["city"].cells[-1].as_py() == "上海市浦东新区"


def test_a_character_may_lie_across_two_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "CHUNK", 5)

    table = read_bytes(tmp_path, f"city,n\n{CITIES}".encode("gbk"), encoding="gbk")

    assert rows_of(table) == [["北京市朝阳区", "2"], ["上海市浦东新区", "3"]]


def test_a_chosen_encoding_is_used_even_for_valid_utf8(tmp_path):
    table = read_bytes(tmp_path, "city,n\nKöln,1\n", encoding="windows-1252")

    assert rows_of(table) == [["KÃ¶ln", "1"]]
    assert table.source.options.encoding == "windows-1252"


def test_a_byte_order_mark_names_the_encoding(tmp_path):
    table = read_bytes(tmp_path, "\ufeffcity,n\nKöln,1\n".encode("utf-16-le"))

    assert list(table.named) == ["city", "n"]
    assert table.source.options.encoding == "utf-16le"


@pytest.mark.parametrize("content", [b"a,b\n1,2\n\xff,3\n", b"a,b\n1,2\n3,\xe5\x8c"], ids=["wrong byte", "cut short"])
def test_bytes_that_are_not_the_encoding_name_their_line(tmp_path, content):
    message = refusal(read_bytes, tmp_path, content, encoding="utf-8")

    assert message == (
        "Line 3 has a character that cannot be read as utf-8: save the file as UTF-8 "
        "(in Excel: Save As, “CSV UTF-8”), or choose its encoding in the import options."
    )


@pytest.mark.parametrize("chunk", [3, 7, 1_000])
@pytest.mark.parametrize(
    ("content", "encoding", "named"),
    [
        # Windows writes the euro sign in GBK as a byte that no decoder reads.
        (f"城市,n\n{CITIES}".encode("gbk") + b"\x80,4\n", None, "gb18030"),
        # In UTF-16, 上 holds the byte of a line break.
        (f"\ufeff上,n\n{CITIES}\ud800,4\n".encode("utf-16-le", "surrogatepass"), None, "utf-16le"),
        (b"a,b\r1,2\r3,4\r\xff,5\r", "windows-1253", "windows-1253"),
    ],
    ids=["euro in GBK", "half a pair in UTF-16", "lines of an old Mac"],
)
def test_an_unreadable_character_s_line_is_right_in_any_encoding(
    tmp_path, monkeypatch, content, encoding, named, chunk
):
    monkeypatch.setattr(decoding, "CHUNK", chunk)

    message = refusal(read_bytes, tmp_path, content, encoding=encoding)

    assert message.startswith(f"Line 4 has a character that cannot be read as {named}: save the file as UTF-8")


@pytest.mark.parametrize("encoding", decoding.ENCODINGS)
def test_every_encoding_on_offer_can_be_chosen(tmp_path, encoding):
    content = webencodings.encode("a,b\n1,2\n", encoding)

    assert read_bytes(tmp_path, content, encoding=encoding).source.options.encoding == encoding


def test_an_unknown_encoding_is_refused(tmp_path):
    message = refusal(read_bytes, tmp_path, "a,b\n1,2\n", encoding="cp936")

    assert message.startswith("“cp936” is not a known encoding: choose one of utf-8, utf-16le, gb18030, big5, ")
