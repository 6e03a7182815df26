import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecture_lib.data.files import FileError
from lecture_lib.data.tables import read_table


def read(content, **options):
    table = read_table(io.BytesIO(content.encode()), **options)
    return {name: list(column) for name, column in table.items()}


@pytest.mark.parametrize(
    "content",
    [
        "town,area,price\nUpper,1.5,1200\nLower,-2.25,34000\n",
        'town,area,price\nUpper,1.5,"1,200"\nLower,−2.25,"34,000"\n',
        'town,area,price\nUpper,"1,5",1200\nLower,"-2,25",34000\n',
        "town;area;price\nUpper;1,5;1.200\nLower;-2,25;34.000\n",
        "town;area;price\nUpper;1,5;1\u00a0200,0\nLower;-2,25;34\u00a0000\n",
        "town\tarea\tprice\nUpper\t15e-1\t$1,200\nLower\t-2.25\t$34,000\n",
        "Prices;;\n;;\ntown;area;price;\nUpper;1,5 m²;1200;\n;;\nLower;-2,25 m²;34000;\n",
        "Prices, 2024\n,town,,area,price,notes\n,Upper,,1.5,1200,\n,Lower,,-2.25,34000,\n",
    ],
)
def test_files_as_people_save_them(content):
    assert read(content) == {
        "town": ["Upper", "Lower"],
        "area": [1.5, -2.25],
        "price": [1200, 34000],
    }


def test_types():
    table = read_table(io.BytesIO(b"a,b\n1,x\n2,y"))
    assert table["a"].dtype == float
    assert table["b"] == ["x", "y"]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.booleans())
def test_numbers_come_back(values, german):
    content = "x,half\n" + "".join(f"{value!r},0.5\n" for value in values)
    if german:
        content = content.replace(",", ";").replace(".", ",")
    assert read(content)["x"] == values


def test_no_header():
    assert read("1,5;2\n3,5;4\n") == {"column 1": [1.5, 3.5], "column 2": [2, 4]}
    assert read("1.5,a\n2.5,b\n3.5,a\n")["column 1"] == [1.5, 2.5, 3.5]


def test_an_address_is_not_a_number_with_a_unit():
    assert read("road,x\n10 High,1\n12 Mill,2\n")["road"] == ["10 High", "12 Mill"]


def test_a_unit_may_be_missing_from_the_first_row():
    assert read("x,y\n1,0\n2,80%\n3,70%")["y"] == [0, 80, 70]


def test_one_column():
    assert read("x\n1.234\n2\n") == {"x": [1.234, 2]}


def test_an_ambiguous_number_is_not_guessed():
    content = "x;y\n7;1\n1.234;2\n"
    with pytest.raises(ValueError, match=r"Line 3, column 'x': '1.234' could be 1.234 or 1234"):
        read(content)
    assert read(content, decimal=".")["x"] == [7, 1.234]
    assert read(content, decimal=",")["x"] == [7, 1234]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n1,2\n3,\n5,6", "Line 3, column 'y': the cell is empty"),
        ("x,y\n1,2\n3,about 4\n5,6", "Line 3, column 'y': 'about 4' is not a number"),
        ("x,y\n1,n/a\n3,n/a\n5,6", "Line 2, column 'y': 'n/a'"),
        ("x,y\n1,2\n3,NaN\n5,inf", "Line 3, column 'y': 'NaN'"),
        ("x,y\n1,2\n3,1e999", "Line 3, .* too large"),
        ("x,y\n1,2 kg\n3,4 g\n5,6 kg", "Line 3, column 'y': '4 g'"),
        ("x;y\n1,5;2\n2.5;3", "Line 3, .* does not fit the decimal comma"),
        ("x,y\n1,2\n3,4,5\n6,7", "Line 3 .* 3 cells"),
        ("x,y\n1,5,2\n3,5,4\n6,5,7", "Line 1 .* fewer cells"),
        ("1,\n3,4\n5,6", "Line 1 .* fewer cells"),
        ("1,oops\n3,4\n5,6", "Line 1 could be a header or a row of data"),
        ("town,2019,2020\nUpper,1,2\nLower,3,4", "Line 1 could be a header"),
        ("0,1,2\n5,3,1\n2,2,9", "Line 1 could be a header"),
        ('town,x\n"Upper,1\nLower",2\nMid,3', "Lines 2 to 3 look like separate rows"),
        ("x,x\n1,2", "two columns called 'x'"),
        ("town,x\nUpper,1\nLower,2\nTotal,3", "Line 4 .* totals"),
        ("name,x\nAnn,1\nBo,2\nClass average,1.5", "Line 4 .* totals"),
        ("x,y\n1,0.9\n2,80%\n3,70%", "Line 2, column 'y': '0.9' could be a share"),
        ("x y\n1 2\n3 4", "Line 2 has only one column"),
        ("x,y\n", "no rows"),
    ],
)
def test_messages_name_the_line_and_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


@given(st.text('a01 .,;\t"\n-%', max_size=40))
def test_any_file_gives_columns_or_a_message(content):
    try:
        table = read(content)
    except ValueError as error:
        assert isinstance(error, FileError)
    else:
        assert len({len(column) for column in table.values()}) == 1
