"""A real row is never taken for units, a note or a total, whatever it has in place of its numbers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import rows_of, sentences
from support.tables import table_of

HEADER = "Student,Math,Reading\n"
NAMED = "Ada,72,66\nBo,65,83\nCy,53,68\nDi,58,63\nEd,61,70\nFlo,80,59\n"
NUMBERED = "".join(f"S{row},{50 + row * 7 % 30},{60 + row * 3 % 20}\n" for row in range(12))
RATED = "Rating,Height,Weight\n" + "Poor,168,90\nGood,172,110\nGreat,169,95\nGood,171,105\n" * 3


def skipped(table):
    return [sentence for sentence in sentences(table) if sentence.startswith("Skipped")]


def labels_of(text):
    return [row[0] for row in rows_of(table_of(text))]


@pytest.mark.parametrize(
    "cells",
    ["absent,absent", "absent,", ",absent", "sick,excused", "(absent),(absent)", "缺考,缺考", "krank,fehlt", "<5,<10"],
)
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("shape", ["{rows}{body}", "{body}{rows}", "{body}\n{rows}"])
def test_rows_with_a_reason_for_having_no_numbers_stay(cells, count, shape):
    names = ["Gus", "Hal", "Ivy"][:count]
    rows = "".join(f"{name},{cells}\n" for name in names)

    table = table_of(HEADER + shape.format(rows=rows, body=NAMED))

    assert list(table.named) == ["Student", "Math", "Reading"]
    assert table.rows == 6 + count


@given(
    words=st.lists(st.text("abcxyz缺 ():", min_size=1, max_size=9), min_size=2, max_size=2),
    place=st.sampled_from([0, 5, 12]),
)
def test_a_row_that_is_numbered_like_the_others_stays_whatever_its_words(words, place):
    lines = NUMBERED.splitlines()
    lines.insert(place, ",".join(["S99", *words]))

    assert labels_of(HEADER + "\n".join(lines)) == [line.partition(",")[0] for line in lines]


def test_unknown_words_that_recur_among_the_data_are_data():
    table = table_of(f"{HEADER}Gus,Poissa,Sairas\n{NAMED}Hal,Poissa,70\n")

    assert table.rows == 8
    assert not any(sentence.startswith("Kept") for sentence in sentences(table))


def test_one_unknown_word_across_the_first_row_is_kept_with_a_notice():
    table = table_of(f"{HEADER}Gus,poissa,poissa\n{NAMED}")

    assert table.rows == 7
    assert "Kept the first row as data, although it has no numbers: “Gus poissa poissa”." in sentences(table)


@pytest.mark.parametrize("cells", ["71.2 p,66 e", "12 kg,5 cm", "$12.5 M,3.2万", "AB,EX", "poissa,sairas"])
def test_a_first_row_of_amounts_marks_or_reasons_is_no_description(cells):
    assert labels_of(f"{HEADER}Gus,{cells}\n{NAMED}")[0] == "Gus"


@pytest.mark.parametrize("header", [HEADER, "Student,Q1,Q2\n"])
@pytest.mark.parametrize("first", ["Gus,Poissa,Sairas", "Gus Aho,Ei paikalla,Sairas", "Σοφία,Άρρωστη,Απούσα"])
def test_a_first_row_of_different_unknown_words_is_kept_with_a_notice(header, first):
    table = table_of(f"{header}{first}\n{NAMED}")

    assert table.rows == 7
    assert f"Kept the first row as data, although it has no numbers: “{first.replace(',', ' ')}”." in sentences(table)


@pytest.mark.parametrize(
    "head",
    [
        pytest.param("who,ht,wt\nPupil,Height,Weight", id="the names are short for them"),
        pytest.param("who,v1,v2\nName,Height,Weight", id="a heading of labels"),
        pytest.param("who,v1,v2\n姓名,身高,体重", id="another script"),
        pytest.param("who,v1,v2\nPupil,Mark in the spring,Mark in the autumn", id="phrases"),
    ],
)
def test_a_row_of_long_names_is_skipped_where_it_shows_that_it_is_one(head):
    assert labels_of(f"{head}\n{NAMED}")[0] == "Ada"


def test_nobody_has_four_different_reasons_for_lacking_values():
    assert labels_of("who,a,b,c,d\nPupil,Size,Mass,Age,Mark\nAda,1,2,3,4\nBo,5,7,6,9\nCy,2,8,4,1\n")[0] == "Ada"


def test_a_first_row_that_shares_a_category_with_the_data_is_data():
    assert table_of("Name,Class,x,y\nGus,A,Poissa,Sairas\nAda,A,1,2\nBo,B,3,5\nCy,B,4,4\n").rows == 4


def test_the_only_row_without_values_is_pointed_out_if_it_is_the_first():
    doubt = "Kept the first row as data, although it has no numbers: “Gus”."

    assert sentences(table_of(f"{HEADER}Gus,,\n{NAMED}")) == [doubt]
    assert sentences(table_of(f"{HEADER}Gus,,\n{NAMED}Hal,,\n{NAMED}")) == []


def test_a_gap_does_not_make_a_note_of_a_label_with_an_unknown_word():
    table = table_of("Name,x,y,z\n" + "Ada,1,2,3\nBo,4,6,5\n" * 3 + "\nJo,poissa,,\n")

    assert table.rows == 7
    assert "Kept as data what may be a note below the table: “Jo poissa”." in sentences(table)


def test_a_last_respondent_may_have_left_only_a_comment():
    assert table_of("a,b,c,why\nx,y,z,Price\nq,r,s,Speed\n,,,I have no idea\n").rows == 3


def test_several_first_rows_of_unknown_words_are_no_descriptions():
    assert table_of(f"{HEADER}Gus,poissa,sairas\nHal,lomalla,matkalla\n{NAMED}").rows == 8


@pytest.mark.parametrize("first", ["S99,absent,absent", "Gus,absent,absent", "S99,absent,70"])
def test_an_absent_first_row_does_not_become_the_names(first):
    table = table_of(f"{first}\n{NUMBERED}")

    assert table.rows == 13
    assert table.source.options.header_row == 0


@pytest.mark.parametrize("header", ["Student,Absent,Sick", "Student,Score,Score", "S1,T1,T2"])
def test_names_may_have_one_sign_of_data(header):
    assert table_of(f"{header}\n{NUMBERED}").rows == 12


def test_an_absent_row_does_not_outdo_a_header_that_lacks_a_name():
    table = table_of(f"Student,Math,\nGus,poissa,poissa\n{NAMED}")

    assert (list(table.named), table.rows) == (["Student", "Math", "Column 3"], 7)


@pytest.mark.parametrize(
    "units", ["Unit,kg,kg", "Unit,1000 t,1000 t", "单位,万元,万元", ",mg/l,mg/l", "text,int,int", "-----,----,----"]
)
def test_units_that_repeat_are_still_units(units):
    assert labels_of(f"{HEADER}{units}\n{NAMED}")[0] == "Ada"


def test_units_are_found_in_a_table_without_labels():
    assert table_of("x,y\nmm,mm\n1,5\n2,7\n4,9\n").rows == 3
    assert table_of("x,y\nabsent,absent\n1,5\n2,7\n4,9\n").rows == 4


@pytest.mark.parametrize(
    "label", ["Endeavour", "Notebook", "Sourcefire", "注射器", "说明书", "#12", ".NET", "Keystone"]
)
@pytest.mark.parametrize("after", ["", "Source: census\n"])
def test_a_last_label_that_only_starts_like_a_note_stays(label, after):
    assert labels_of(f"{HEADER}{NAMED}{label},,\n{after}")[-1] == label


@pytest.mark.parametrize("label", ["Bosnia and Herzegovina", "Source Code", "End of Watch"])
def test_a_last_name_of_several_words_is_kept_with_a_notice(label):
    table = table_of(f"{HEADER}{NAMED}{label},,\n")

    assert table.rows == 7
    assert sentences(table) == [f"Kept as data what may be a note below the table: “{label}”."]


def test_a_colon_is_no_sign_of_a_note_where_the_data_has_colons():
    assert table_of(f"{HEADER}Alien: Covenant,1,2\n{NAMED}Mission: Impossible,,\n").rows == 8


@pytest.mark.parametrize(
    "note",
    [
        "END",
        "End of report",
        "Notes",
        "注：初步数据",
        "Generated by SAP",
        "(6 rows affected)",
        "=====",
        "```",
        "1) Estimate",
    ],
)
def test_notes_are_still_skipped(note):
    table = table_of(f"{HEADER}{NAMED}{note}\n")

    assert (table.rows, sentences(table)) == (6, [f"Skipped notes below the table: “{note}”."])


def test_a_legend_of_words_for_no_result_is_a_note():
    assert table_of("a,b,c,d\n" + "x,1,2,3\n" * 4 + "\n:,not available,,\nc,withheld,,\n").rows == 4


def test_a_sentence_that_goes_on_in_the_next_row_is_one_note():
    assert table_of(f"{HEADER}{NAMED}Some,,\n,were not there that day,\n").rows == 6


@pytest.mark.parametrize("label", ["Average", "Mean", "平均"])
def test_an_average_that_other_rows_have_too_is_a_rating(label):
    table = table_of(f"{RATED}{label},160,80\nPoor,180,120\n{label},170.1,100.4\n")

    assert (table.rows, sentences(table)) == (15, [])


def test_the_only_average_among_ratings_is_kept_with_a_warning_if_it_looks_like_any_row():
    table = table_of(f"{RATED}Average,170,100\n")

    assert table.rows == 13
    assert sentences(table) == ["Kept line 14, although it may be the total or the average of the other rows."]
    assert table.notices[0].warning
    assert table_of(f"{RATED}Average,170.1,100\n").rows == 12


@pytest.mark.parametrize("label", ["Total", "合计"])
@pytest.mark.parametrize("last", ["900,900", ",", "0,0"])
def test_a_total_that_is_an_ordinary_value_stays_in_the_last_row(label, last):
    table = table_of(f"{HEADER}{label},70,61\n{NAMED}{label},55,64\n{NAMED}{label},{last}\n")

    assert (table.rows, sentences(table)) == (15, [])


def test_a_total_among_parts_is_kept_in_every_group_alike():
    assert table_of("Sex,x,y\n" + "Men,1,2\nWomen,3,5\nTotal,4,7\n" * 4).rows == 12


def test_ratings_that_lie_at_the_mean_in_the_last_rows_stay():
    assert table_of(f"{RATED}Average,170.1,100.2\nAverage,169.9,99.8\n").rows == 14


def test_one_of_many_rows_called_total_may_add_up_by_chance():
    assert table_of(f"{HEADER}{NAMED}Total,389,61\n{NAMED}Total,55,64\n{NAMED}Total,70,52\n{NAMED}").rows == 27


def test_a_numbered_row_stays_after_a_gap_or_a_note():
    assert labels_of(f"{HEADER}{NUMBERED}\nS98,,\n* provisional\nS99,,\n")[-2:] == ["S98", "S99"]


def test_a_company_called_total_may_be_the_largest():
    assert table_of(f"{HEADER}{NAMED}Total,95,99\n").rows == 7


def test_a_row_called_total_may_share_a_value_with_the_one_above():
    assert table_of("Firm,Year,Sales\nShell,2020,50\nTotal,2020,41\nBP,2020,30\nEni,2020,20\n").rows == 4


def test_last_lines_of_separators_are_skipped_however_many():
    table = table_of("CO;Temp;;,,,\n" + "8,1;10,7;;\n2,4;21,9;;\n" * 3 + ";;;,,,\n" * 200 + "\n")

    assert (list(table.named), table.rows) == (["CO", "Temp"], 6)
    assert skipped(table) == ["Skipped 201 last lines that hold only separators."]


def test_a_last_row_of_missing_values_is_no_junk():
    assert table_of(f"{HEADER}{NAMED}?,-,-\n").rows == 7


def test_an_absent_row_after_a_gap_is_not_the_header():
    table = table_of("Name,Mark\n\nAl,ill\nBo,7\nFa,3\nCy,6\n")

    assert (list(table.named), table.rows) == (["Name", "Mark"], 4)


def test_notes_that_were_split_at_their_commas_are_notes():
    assert table_of(f"{HEADER}{NAMED}\nSource: our logs, 2024\nTimes are in minutes, rounded\n").rows == 6


@pytest.mark.parametrize("last", ["Source: web,4,5", "Source,4,", "the one who left,absent,absent"])
def test_a_full_row_is_data_although_its_label_reads_like_a_note(last):
    assert table_of(f"{HEADER}{NAMED}{last}\n").rows == 7


def test_a_closing_list_of_totals_is_skipped_if_one_of_them_adds_up():
    parts = "Total: Search,300,9\nTotal: Video,89,400\nTotal: Display,0,0\nTotal: Account,999,999\n"

    assert table_of(f"{HEADER}{NAMED}Total: Campaigns,389,409\n{parts}").rows == 6
    assert table_of(f"{HEADER}{NAMED}{parts}").rows == 10


@pytest.mark.parametrize(
    "footer",
    [
        '\n"Friday, Jun 07, 2024 04:15:09 PM GMT+2"',
        "\nFriday, Jun 07, 2024 04:15:09 PM",
        "\n2024-06-07",
        "\n07.06.2024,16:15",
        "2024-06-07 16:15:09",
    ],
)
def test_the_time_of_a_report_is_a_note(footer):
    table = table_of(f"{HEADER}{NAMED}TOTAL,389,409\n{footer}\n")

    assert table.rows == 6
    assert skipped(table)[0].startswith("Skipped notes below the table")


@pytest.mark.parametrize("last", ["\n2024-06-09 08:00,,", "2024-06-09 08:00,,", "\n2024-06-09,08:00,"])
def test_a_last_day_without_values_stays(last):
    days = "".join(f"2024-06-0{day} 08:00,{day * 7},{day % 3}\n" for day in range(1, 8))

    assert table_of(f"Day,In,Out\n{days}{last}\n").rows == 8


def test_a_date_with_values_stays_under_other_labels():
    assert table_of(f"{HEADER}{NAMED}\n2024-06-07 16:15,50,60\n").rows == 7


@pytest.mark.parametrize(
    "top", ["#YY MM WD T\n#yr mo degT degC", "YY MM WD T\nyr mo degT degC", "#YY MM WD T\n#a b xy q"]
)
def test_short_units_under_the_names_are_skipped(top):
    assert labels_of(f"{top}\n2021 1 95 3.5\n2022 2 180 4.5\n2023 3 20 6.5\n") == ["2021", "2022", "2023"]


@pytest.mark.parametrize("rows", ["#a,x,y\n#b,1,2\n#c,5,3\n#d,4,4", "#a,absent,absent\nb,1,2\nc,5,3\nd,4,4"])
def test_a_row_of_data_may_start_with_a_comment_s_mark(rows):
    assert table_of(f"#tag,In,Out\n{rows}\n").rows == 4
