"""Text files in any encoding."""

import pytest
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

    assert message == "Line 3 is not valid utf-8 text: choose the file's encoding in the import options."


def test_an_unknown_encoding_is_refused(tmp_path):
    message = refusal(read_bytes, tmp_path, "a,b\n1,2\n", encoding="ansi")

    assert message == "“ansi” is not an encoding: try utf-8, gbk, big5 or windows-1252."
