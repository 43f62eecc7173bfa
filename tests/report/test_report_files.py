import json
from pathlib import Path

import openpyxl
import pytest
from fixtures.complaints import THINGS, generate, write

OPTIONS = ("--by", "branch", "--date-column", "date")


@pytest.fixture
def report(run):
    def make(rows, *options):
        write(rows)
        run("explain", "in.csv", *options, "-o", "report.json")
        return json.loads(Path("report.json").read_text("utf8"))

    return make


def doubled(month, branch):
    return 0.2 * (1 + (month == 9)) * (1 + (branch == "Branch 17"))


@pytest.mark.parametrize("seed", range(3))
def test_a_bad_month_and_a_bad_branch_are_named(report, seed):
    made = report(generate(seed, doubled, thing={9: "delivery"}.get), *OPTIONS)
    month, branch = made["findings"]
    assert month["periods"] == ["2025-09"] and month["topics"] == ["delivery"]
    assert "September 2025" in month["finding"] and "delivery" in month["quotes"][0]
    assert branch["group"] == made["groups"]["branch"][0]["group"] == "Branch 17"


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_claimed_of_a_steady_year(report, seed):
    assert report(generate(seed), *OPTIONS)["findings"] == []


def test_a_topic_can_get_worse_while_the_total_holds(report):
    [finding] = report(generate(0, size=9000, thing={4: "staff"}.get), *OPTIONS)["findings"]
    assert finding["finding"].startswith("Complaints about staff were high in April 2025.")


def test_the_tables_count_what_the_file_holds(report):
    rows = list(generate(0, size=600))
    made = report(rows, *OPTIONS)
    negative = [row for row in rows if row[2].endswith(("bad.", "awful.", "not good."))]
    assert (made["texts"], made["negative"]) == (600, len(negative))
    assert {row["topic"]: row["negative"] for row in made["topics"]} == {
        thing: sum(thing in text for _, _, text in negative) for thing in THINGS
    }
    assert [(row["period"], row["negative"]) for row in made["periods"]] == [
        (f"2025-{month:02}", sum(day.month == month for day, _, _ in negative))
        for month in range(1, 13)
    ]
    groups = made["groups"]["branch"]
    assert [row["adjusted"] for row in groups] == sorted(row["adjusted"] for row in groups)
    for row in groups:
        own = [text for _, branch, text in negative if branch == row["group"]]
        assert row["negative"] == len(own) and row["low"] < row["score"] < row["high"]
        assert all(any(topic in text for text in own) for topic in row["topics"])


@pytest.mark.parametrize(
    ("dates", "options", "periods"),
    [
        (["2025-03-01", "2025-03-09"], [], ["2025-03-01", "2025-03-09"]),
        (["2024-12-29", "2024-12-30", "2025-02-20"], [], ["2024-W52", "2025-W01", "2025-W08"]),
        (["2025-02", "2025-01"], [], ["2025-01", "2025-02"]),
        (["2015-12-31", "2025-01-02"], [], ["2015-Q4", "2025-Q1"]),
        (["2024", "2025"], [], ["2024", "2025"]),
        (["1969-03-31", "1969-04-01"], ["--period", "Quarter"], ["1969-Q1", "1969-Q2"]),
        (["01/02/2025", "01/03/2025"], ["--date-order", "dmy"], ["2025-02", "2025-03"]),
    ],
)
def test_periods(report, dates, options, periods):
    made = report([(date, "", "good") for date in dates], "--date-column", "date", *options)
    assert [row["period"] for row in made["periods"]] == periods


def test_what_is_left_out_is_counted(report):
    rows = [("2025-01-05", "Oslo", "good"), ("soon", " OSLO", "bad"), ("2025-01-06", "Rome", "")]
    made = report(rows, *OPTIONS)
    assert [(row["group"], row["texts"]) for row in made["groups"]["branch"]] == [("Oslo", 2)]
    assert [row["texts"] for row in made["periods"]] == [1]
    assert "no text" in made["notes"][0] and "'soon': 1" in made["notes"][1]


def test_a_name_is_one_group_however_it_was_typed(report):
    names = ["Malmö", "Malmo\u0308", "malmö.", "\uff2dalmö", "Malmo"]
    made = report([("2025-01-05", name, "good") for name in names], *OPTIONS)
    sizes = {row["group"]: row["texts"] for row in made["groups"]["branch"]}
    assert sizes == {"Malmö": 4, "Malmo": 1}


def test_an_empty_date_column_is_named(run):
    write([("", "Oslo", "good")])
    result = run("explain", "in.csv", *OPTIONS, "-o", "r.html", exit_code=1)
    assert "'date' is empty" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--date-column", "date", "-o", "r.html"], "--date-order dmy for 2025-02-01"),
        (["--date-column", "branch", "-o", "r.html"], "'Oslo', which are not dates"),
        (["--date-column", "date", "--period", "age", "-o", "r.html"], "day, week, month"),
        (["--date-column", "date"], "Add --output"),
        (["--period", "day", "-o", "r.html"], "Add --date-column"),
        (["-o", "r.pdf"], ".html, .xlsx or .json"),
    ],
)
def test_refusals(run, options, message):
    write([("01/02/2025", "Oslo", "good")])
    assert message in run("explain", "in.csv", *options, exit_code=1).stderr
    assert not list(Path().glob("r.*"))


def test_columns_are_joined_and_topics_given(report):
    Path("topics.txt").write_text("Shipping: courier\nMoney: price")
    rows = [("", "Awful courier", "It came on Monday")]
    options = ["--text-column", "branch", "--text-column", "text", "--topics", "topics.txt"]
    shipping, money = report(rows, *options)["topics"]
    assert (shipping["topic"], shipping["quotes"]) == ("Shipping", ["Awful courier."])
    assert (money["texts"], money["score"]) == (0, None)


def test_the_workbook_has_the_same_tables_as_text(run, report):
    rows = [*generate(0, size=200), ("2025-01-01", "=1+1", "=cmd|' the staff\x07 was awful'")]
    made = report(rows, *OPTIONS)
    run("explain", "in.csv", *OPTIONS, "-o", "report.xlsx")
    book = openpyxl.load_workbook("report.xlsx")
    tables = {"Topics": made["topics"], "Periods": made["periods"]}
    for title, table in (tables | {"By branch": made["groups"]["branch"]}).items():
        header, *cells = book[title].values
        for name in (header[0], "texts", "negative", "score"):
            assert [row[header.index(name)] for row in cells] == [row[name] for row in table]
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)


@pytest.mark.parametrize("suffix", ["html", "xlsx", "json"])
@pytest.mark.parametrize("rows", [[], [("", "", "")], [("2025-01-01", "a", "\ud83d x")]])
def test_next_to_nothing(run, suffix, rows):
    if any(day for day, _, _ in rows):
        lines = [json.dumps(dict(zip(["date", "branch", "text"], row))) for row in rows]
        Path(name := "in.jsonl").write_text("\n".join(lines))
    else:
        write(rows, name := "in.csv")
    run("explain", name, *OPTIONS, "-o", f"report.{suffix}")
    assert Path(f"report.{suffix}").stat().st_size
