"""Names of several rows are joined, and the other rows of a header are told from the data."""

import pytest
from support.reading import read_bytes, rows_of, sentences
from support.tables import table_of

BODY = "Ash,453,289,225,298\nBy,422,94,123,342\nCo,392,225,300,72\nDun,407,251,459,115\n"
SALES = ["Branch", "Sales Online", "Sales Shop", "Returns Online", "Returns Shop"]
ANSWERS = "7001,No,Car,Tea\n7014,No,Bus,\n7027,Yes,Car,Tea\n7040,Yes,Bus,Tea\n"
COLOURS = "blue,large,yes\ngreen,small,no\ngreen,large,yes\nblue,small,no\nred,large,no\nblue,small,yes\nred,small,no\n"


def names_of(text, rows=4):
    table = table_of(text)
    assert table.rows == rows
    return list(table.named)


@pytest.mark.parametrize(
    "header",
    [
        pytest.param("Branch,Sales,,Returns,\n,Online,Shop,Online,Shop", id="merged"),
        pytest.param(",Sales,,Returns,\nBranch,Online,Shop,Online,Shop", id="the corner below"),
        pytest.param("Branch,Sales,Sales,Returns,Returns\nBranch,Online,Shop,Online,Shop", id="repeated"),
        pytest.param("Report,,,,\nBranch,Sales,,Returns,\n,Online,Shop,Online,Shop", id="under a title"),
        pytest.param("Branch,Sales,,Returns,\n,Online,Shop,Online,Shop\n,(t),(t),(t),(t)", id="over units"),
        pytest.param(",Sales,Sales,Returns,Returns\n,Online,Shop,Online,Shop\nBranch,,,,", id="pandas"),
        pytest.param("kind,Sales,Sales,Returns,Returns\nway,Online,Shop,Online,Shop\nBranch,,,,", id="named levels"),
        pytest.param("Branch,Sales,Sales,Returns,Returns\nUnnamed: 0_level_1,Online,Shop,Online,Shop", id="unnamed"),
    ],
)
def test_two_rows_make_the_names(header):
    assert names_of(f"{header}\n{BODY}") == SALES


def test_the_rows_that_were_joined_are_quoted():
    table = table_of(f"Report\nShop,In,,Out,\n,a,b,a,b\n{BODY}")

    assert sentences(table) == [
        "Skipped 1 line above the table: “Report”.",
        "Made the column names from several rows: “Shop In Out”, “a b a b”.",
    ]
    assert table.source.options.header_row == 2
    assert table.source.header == ("Shop", "In a", "In b", "Out a", "Out b")


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Shop,2023,,2024,\n,H1,H2,H1,H2", "Shop|2023 H1|2023 H2|2024 H1|2024 H2"),
        ("Shop,2023,2023,2024,2024\n,H1,H2,H1,H2", "Shop|2023 H1|2023 H2|2024 H1|2024 H2"),
        ("Shop,In,,Out,\n,2023,2024,2023,2024", "Shop|In 2023|In 2024|Out 2023|Out 2024"),
        ("Shop,In,,,Staff\n,2022,2023,2024,", "Shop|In 2022|In 2023|In 2024|Staff"),
        ("Shop,Staff,Area,Sales,\n,,,Online,Shop", "Shop|Staff|Area|Sales Online|Sales Shop"),
        (",Size,,Money,\nShop,Staff,Area,In,Out", "Shop|Size Staff|Size Area|Money In|Money Out"),
        ("门店,销售,,退货,\n,线上,线下,线上,线下", "门店|销售 线上|销售 线下|退货 线上|退货 线下"),
        ("Shop,Jan,,Feb,\n,1,2,1,2", "Shop|Jan 1|Jan 2|Feb 1|Feb 2"),
        ("Shop,A,,,B\n,x,,y,\n,p,q,p,q", "Shop|A x p|A x q|A y p|B q"),
    ],
)
def test_other_shapes_of_headers(header, names):
    assert names_of(f"{header}\n{BODY}") == names.split("|")


@pytest.mark.parametrize("title", ["Sales,,,,", ",Sales,,,", "Acme,,,Draft,", "Acme,,,Unit: t,", "Year,2024"])
def test_a_title_is_no_heading(title):
    assert names_of(f"{title}\nShop,a,b,c,d\n{BODY}") == ["Shop", "a", "b", "c", "d"]


@pytest.mark.parametrize("first", ["Elm,absent,sick,absent,sick", "Elm,1,2,3,4", ",1,2,3,4"])
def test_data_under_repeated_names_is_not_a_second_row_of_them(first):
    assert rows_of(table_of(f"Shop,a,a,b,b\n{first}\n{BODY}"))[0] == first.split(",")


def test_text_under_an_unnamed_column_is_data():
    assert names_of("Name,Phones,\nAnn,home,work\nBo,cell,fax\n", rows=2) == ["Name", "Phones", "Column 3"]


def test_a_chosen_row_is_the_only_row_of_names(tmp_path):
    text = f"Branch,Sales,,Returns,\n,Online,Shop,Web,Post\n{BODY}"

    assert read_bytes(tmp_path, text, header_row=1).rows == 5
    assert list(read_bytes(tmp_path, text, header_row=2).named) == ["Column 1", "Online", "Shop", "Web", "Post"]


@pytest.mark.parametrize("word", ["Response", "Open-Ended Response", "Antwort", "Vastaus"])
def test_a_survey_s_response_row_is_no_respondent(word):
    assert names_of(f"ID,Bike?,Way?,Drink?\n,{word},{word},{word}\n{ANSWERS}") == ["ID", "Bike?", "Way?", "Drink?"]


def test_a_matrix_question_names_its_items():
    header = "ID,Bike?,Which of these did you use last week?,\n,Response,Car,Tea\n"

    assert names_of(header + ANSWERS)[2:] == [
        "Car – Which of these did you use last week?",
        "Tea – Which of these did you use last week?",
    ]


def test_response_may_be_a_name_or_an_answer():
    assert names_of(f"Survey,May\nID,Response,Way,Drink\n{ANSWERS}") == ["ID", "Response", "Way", "Drink"]
    assert table_of("ID,Sent,Got\n,Response,Response\n2,Call,Response\n3,Response,Call\n").rows == 3


@pytest.mark.parametrize(
    "header",
    [
        'ResponseId,Q1,Q2,Q3\nNumber,Bike,Way,Drink\n"{""ImportId"":""_id""}","{""ImportId"":""QID1""}",x,y',
        "ResponseId,Q1,StartPlace,Q3\nResponse ID,Bike,Start Place,Drink",
        "ResponseId,Q1,Q2,Q3\nID,Do you cycle?,How do you commute?,Name a drink.",
    ],
)
@pytest.mark.parametrize("prefix", ["", "R_"])
def test_rows_of_questions_under_their_codes_are_skipped(header, prefix):
    assert names_of(f"{header}\n{ANSWERS.replace('70', prefix + '70')}")[:2] == ["ResponseId", "Q1"]


@pytest.mark.parametrize("first", [",No,No,No", ",Refused,Refused,Refused", "7000,Maybe,Maybe,Maybe"])
def test_a_respondent_may_give_one_answer_throughout(first):
    assert table_of(f"ID,Bike?,Way?,Drink?\n{first}\n{ANSWERS}").rows == 5


def test_questions_and_ticked_boxes_may_be_data():
    assert table_of("en,de\nWho?,Wer?\nYes,Ja\nWhy?,Warum?\n").rows == 3
    assert table_of("Who,Tea,Milk\nAnn,Tea,Milk\nBo,,Milk\nCy,Tea,\n").rows == 3


@pytest.mark.parametrize(
    ("corner", "label"), [("TIME", "GEO (Labels)"), ("", "Country"), ("年份", "县"), ("Year", "Town")]
)
def test_a_label_row_names_the_first_column(corner, label):
    assert names_of(f"{corner},2020,2021,2022,2023\n{label},,,,\n{BODY}") == [label, "2020", "2021", "2022", "2023"]


@pytest.mark.parametrize(
    "header",
    [
        "Country,2020,2021,2022,2023",
        ",2020,2021,2022,2023",
        "Branch,Sales,,Returns,\n,Online,Shop,Online,Shop",
    ],
)
def test_a_first_row_that_only_lacks_its_values_is_no_label_row(header):
    assert rows_of(table_of(f"{header}\nAruba,,,,\n{BODY}"))[0][0] == "Aruba"


def test_a_row_without_values_is_data_where_others_lack_theirs_too():
    assert table_of(f"Year,2020,2021,2022,2023\nAruba,,,,\n{BODY}Elm,,,,\n{BODY}").rows == 10


def test_a_first_row_of_text_whose_cells_recur_is_data():
    assert names_of(COLOURS, rows=7) == ["Column 1", "Column 2", "Column 3"]


@pytest.mark.parametrize("header", ["colour,size,sold", "colour,size,no"])
def test_names_over_text_stay_names(header):
    assert names_of(f"{header}\n{COLOURS}", rows=7) == header.split(",")


def test_names_that_are_repeated_on_each_page_stay_names():
    assert names_of(f"colour,size,sold\n{COLOURS}" * 3, rows=21) == ["colour", "size", "sold"]


@pytest.mark.parametrize("header", [",,2019,2020", ",Town,2019,2020"])
def test_years_are_names_although_a_row_counter_has_none(header):
    assert names_of(f"{header}\n1,Ash,12.5,73\n2,By,59.5,83\n3,Co,81,14\n", rows=3)[2:] == ["2019", "2020"]


@pytest.mark.parametrize(
    "text", ["0,1,2\na,b,c\nd,e,f\n", "0,1,2\na,5,1\nb,3,4\n", "0,1\na,5\nb,3\n", ",0,1\n0,5,1\n1,3,4\n"]
)
def test_pandas_numbers_over_text_or_beside_an_index_are_names(text):
    assert names_of(text, rows=2)[-1] == text.partition("\n")[0][-1]


@pytest.mark.parametrize(
    ("lower", "cell", "name"),
    [("a,b,a,b,Remarks", "fine", "Remarks"), ("a,b,a,b,c", "5", "Out c"), ("a,b,c,d,Why", "late", "Out Why")],
)
def test_a_heading_ends_before_text_that_follows_its_complete_group(lower, cell, name):
    body = BODY.replace("\n", f",{cell}\n")

    assert names_of(f"Shop,In,,Out,,\n,{lower}\n{body}")[-1] == name


@pytest.mark.parametrize("between", ["Report,,,,\n,,,,", "# Exported: today\n# By: us", ""])
def test_a_title_may_part_the_two_rows_of_names(between):
    assert names_of(f"Branch,Sales,,Returns,\n{between}\n,Online,Shop,Online,Shop\n{BODY}") == SALES


@pytest.mark.parametrize(
    ("top", "names"),
    [("Acme,May,,Draft,", "Shop,a,b,c,d"), (",By: us,,Unit: t,", "Shop,a,b,a,b"), ("Acme,,,,Draft", "Shop,a,b,a,b")],
)
def test_a_line_above_a_title_is_no_heading_unless_the_names_need_its_groups(top, names):
    assert names_of(f"{top}\nReport,,,,\n{names}\n{BODY}")[:3] == ["Shop", "a", "b"]
