"""Import and export, by command and in the admin."""

import csv
import io
import re
import zipfile
from datetime import UTC, date, datetime

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from hypothesis import example, given
from hypothesis import strategies as st

from acesup_site.planning.files import imports
from game.common.spreadsheets import as_text, from_text
from game.deals.changes import pinned_day
from game.deals.models import Day
from game.engine import STANDARD, format_deck, shuffle
from game.play.new_games import start_daily
from leaderboard.models import Sighting
from leaderboard.verification import sightings
from leaderboard.verification.sightings import has_seen
from tests.support.costs import count_queries
from tests.support.decks import UNWINNABLE, WINNABLE
from tests.support.games import new_player, pin

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("noon")]

CLEAN = "date,seed,rules,title\n2031-06-01,12345,standard,Café day\n2031-06-23,Zoë,aces-only,\n"
MEANT = [
    (date(2031, 6, 1), "12345", "standard", "Café day"),
    (date(2031, 6, 23), "Zoë", "aces-only", ""),
]


def workbook(*rows, before=None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    if before:
        book.active.append([before])
    sheet = book.create_sheet() if before else book.active
    for row in rows:
        sheet.append(row)
    book.save(data)
    return data.getvalue()


def dated(first, second):
    return CLEAN.replace("2031-06-01", first).replace("2031-06-23", second)


def stored():
    return list(Day.objects.order_by("date").values_list("date", "seed", "rules", "title"))


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *flags):
        path = tmp_path / "deals"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("import_deals", str(path), *flags)
        return "".join(capsys.readouterr())

    return run


SAVED = {
    "clean": CLEAN,
    **{each: CLEAN.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "semicolons": CLEAN.replace(",", ";"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs and CRLF": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "header": CLEAN.replace("date,seed,rules,title", ' DATE , "Seed",Rule Set,Title:'),
    "title and empty rows": "Deals; by date, June\n\n,,,\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "extra columns": re.sub("(?m)^(.+)$", r"note,\1,more", CLEAN),
    "numeric seed": CLEAN.replace("12345", "12345.0"),
    "rules in words": CLEAN.replace("standard", "").replace("aces-only", "Aces Only"),
    "day first": dated("01/06/2031", "23/06/2031"),
    "month first": dated("6/1/31", "6/23/31"),
    "dots": dated("1.6.2031", "23.06.2031"),
    "year first": dated("2031/6/1", "20310623"),
    "times": dated("2031-06-01T00:00:00Z", "6/23/2031 12:00:00 AM"),
    "words": dated('"Sunday, June 1st, 2031"', "23-Jun-31"),
    "weekday and short year": dated("Sun 2031-06-01", "23/06/31"),
    "mixed encodings": CLEAN.encode().replace("é".encode(), b"\xe9"),
    "serials": dated("48000", "48022.0"),
    "workbook": workbook(
        ["June"],
        [],
        [None, "Date", "Seed", "Rules", "Title", "Who"],
        [None, datetime(2031, 6, 1, tzinfo=UTC).replace(tzinfo=None), 12345.0, None, "Café day", 1],
        [None, date(2031, 6, 23), " Zoë ", "aces-only"],
        before="A cover sheet",
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(run, how):
    said = run(SAVED[how])
    assert stored() == MEANT
    assert ("read as Windows-1252" in said) == (how in ("cp1252", "mixed encodings"))


@pytest.mark.parametrize("title", ["€10", "Aces™ ©", "ação", "Hyvää päivää", "“½” À"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_a_short_title_is_not_taken_for_another_alphabet(run, encoding, title):
    run(f"date,seed,title\n2031-06-01,a,{title}\n".encode(encoding))
    assert Day.objects.get().title == title


def test_a_code_page_is_guessed_and_announced_or_named(run):
    said = run("date,seed,title\n2031-06-01,spring,Весенний расклад\n".encode("cp1251"))
    assert "read as Windows-1251, which gives “Весенний расклад”" in said
    assert Day.objects.get().title == "Весенний расклад"
    polish = "date,seed,title\n2031-06-01,spring,Łódź\n".encode("cp1250")
    assert "which gives “£ódŸ”. If that is wrong, name the encoding with" in run(polish)
    run(polish, "--encoding=windows-1250")
    assert Day.objects.get().title == "Łódź"
    for name, cause in [
        ("utf-8", "not valid UTF-8"),
        ("polish", "not an encoding"),
        ("hex", "not"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(polish, f"--encoding={name}")


def test_a_skipped_column_is_named_and_a_lost_title_shown(run, editor):
    run(CLEAN)
    misspelt = "date,seed,ruls,title,Who\n2031-06-01,12345,aces-only,Tea day,me\n"
    preview = editor.post("import/", file=SimpleUploadedFile("a.csv", misspelt.encode())).text
    for said in (run(misspelt, "--dry-run"), re.sub("</?bdi>", "", preview)):
        assert "The column “ruls” is skipped. If it means “rules”, correct its header." in said
        assert "The column “Who” is skipped." in said
        assert "was “Café day”" in said


def test_an_empty_export_says_so(editor, capsys, ahead):
    call_command("export_deals")
    assert "no days yet" in capsys.readouterr().err
    assert "no days yet" in editor.post("export/", days="all", format="csv").text
    pin(ahead(0), "open")
    call_command("export_deals", f"--first={ahead(1)}")
    assert "no days in that range" in capsys.readouterr().err
    assert "No day has closed yet" in editor.post("export/", days="closed", format="xlsx").text


def bomb():
    data = io.BytesIO(workbook(["date", "seed"]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 30_000_000)
    return data.getvalue()


REFUSED = {
    r"ambiguous: 01/06/2031 \(row 2\)": dated("01/06/2031", "02/06/2031"),
    "13/06/2031 .* day first, but 06/23/2031": dated("13/06/2031", "06/23/2031"),
    "Row 3, column date: “2031-02-30” is not": dated("2031-06-01", "2031-02-30"),
    "Row 2, column date: “June 2031” is not a date": dated("June 2031", "2031-06-23"),
    "year first or last": dated("31-06-01", "31-06-23"),
    "“31-Jun-01” may have the year first": dated("31-Jun-01", "2031-06-23"),
    "Row 2 has a quote": CLEAN.replace("Café", '"Café') + '2031-07-01,b,,The "x"\n',
    "turned the seed into “#REF!”": CLEAN.replace("12345", "#REF!"),
    "Row 2, column seed: The formula": workbook(["date", "seed"], ["2031-06-01", "=A1&1"]),
    "Row 4 is another header": CLEAN + "date,title,seed\n",
    "past row 1,048,576": CLEAN + "\n" * 2**21,
    "not in the years": dated("0031-06-01", "2031-06-23"),
    "Row 3, column date: Row 2 has 2031-06-01 too": dated("2031-06-01", "2031-06-01"),
    "Row 6, column rules: “hard” is not a rule set": "Title\n\n" + CLEAN + "2031-07-01,a,hard,\n",
    "Row 4, column seed: The row needs": CLEAN + "2031-07-01,,,\n",
    "Row 2, column seed: The row needs": "date,deck,title\n2031-07-01,,A title\n",
    "Row 2, column seed: A spreadsheet has turned": CLEAN.replace("12345", "1.23457E+17"),
    "column seed: A spreadsheet": workbook(["date", "seed"], ["2031-06-01", 123456789012345678]),
    "Row 2, column deck: The deck is missing": f"date,deck\n2031-06-01,{WINNABLE[3:]}",
    "seed doesn't give the row's deck": f"date,seed,deck\n2031-06-01,a,{WINNABLE}",
    "column title: It may have at most 80": CLEAN.replace("Café", "x" * 80),
    "Row 2 has more cells": CLEAN.replace("Café day", "Café, day"),
    "Row 2 has a quote that isn't closed": CLEAN.replace("Café", '"Café'),
    "two “seed” columns": "date,seed,Seed\n",
    "needs a header row": "2031-06-01,12345\n",
    "header row with": "",
    "not text": b"\x89PNG\r\n\x1a\n\0\0\0",
    "or it is damaged": workbook(["date", "seed"])[:900],
    "over 5 MB": CLEAN + " " * 5 * 2**20,
    "over 10,000 rows": "date,seed\n" + "2031-06-01,a\n" * 10_001,
    "unpacks to over 25 MB": bomb(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_names_the_cause_and_imports_nothing(run, cause):
    with pytest.raises(CommandError, match=cause):
        run(REFUSED[cause])
    assert stored() == []


def test_the_date_order_can_be_given(run):
    run(dated("06/01/2031", "2031-06-23"), "--date-order=month-first")
    assert stored() == MEANT


def test_a_dry_run_changes_nothing_and_a_repeat_nothing_more(run, history):
    assert "Would import: 2 new" in run(CLEAN, "--dry-run")
    assert stored() == []
    assert "row 2: The seed is guessable" in run(CLEAN)
    rows = list(Day.objects.values())
    assert "0 new, 0 replaced, 0 edited, 2 unchanged" in run(CLEAN)
    assert list(Day.objects.values()) == rows
    assert history("2031-06-01") == ["System: Imported from a file."]


def test_it_replaces_a_day_only_until_someone_begins_it(run, day):
    header = "date,seed,title\n"
    assert "1 replaced" in run(f"{header}{day},one,")
    assert start_daily(new_player()).deck == format_deck(shuffle("one"))
    with pytest.raises(CommandError, match="Row 3, column seed: Someone has begun"):
        run(f"{header}2031-06-01,fine,\n{day},two,")
    assert "1 edited" in run(f"{header}{day},one,Named")
    assert stored() == [(day.date, "one", "standard", "Named")]


def test_an_import_neither_publishes_a_secret_deck_nor_renumbers_unannounced(run, day):
    with pytest.raises(CommandError, match="would publish the deck"):
        run(f"date,deck\n2031-01-01,{day.deck}")
    assert "every day's number changes" in run("date,seed\n2021-05-14,a typo", "--dry-run")


def test_a_deal_that_gave_way_returns_only_if_confirmed(run, day):
    Day.objects.update(displaced_deck=UNWINNABLE)
    assert "1 unchanged" in run(f"date,deck\n{day},{UNWINNABLE}")
    assert "1 replaced" in run(f"date,deck,unwinnable\n{day},{UNWINNABLE},yes")


def test_a_day_begun_during_the_import_stops_all_of_it(run, day, monkeypatch):
    warn = imports._add_warnings
    monkeypatch.setattr(
        imports, "_add_warnings", lambda *args: (warn(*args), start_daily(new_player()))
    )
    with pytest.raises(CommandError, match="Someone has begun"):
        run(f"{CLEAN}{day},late,,\n")
    assert Day.objects.get().deck == day.deck


@pytest.mark.parametrize("name", [None, "out.csv", "out.xlsx"])
def test_an_export_imports_back_unchanged_and_holds_no_formula(run, ahead, tmp_path, capsys, name):
    texts = ["=1+1", "'=x", "+1;-2", "@a", "007", "12345.0", "1E+10", "#N/A", 'a "b", c', "李明"]
    for number, text in enumerate([*texts, "two\nlines"]):
        day = pinned_day(ahead(number - 1), text, STANDARD)
        day.title, day.may_be_unwinnable = text.replace("\n", " "), number == 3
        day.save()
    pin(ahead(20), shuffle("a pasted deck"))
    Day.objects.filter(date=ahead(0)).update(started=True, pinned=False)

    def export():
        call_command("export_deals", *([str(tmp_path / name)] if name else []))
        return (tmp_path / name).read_bytes() if name else capsys.readouterr().out.encode()

    def meaning():
        return list(Day.objects.values_list("date", "deck", "rules", "title", "may_be_unwinnable"))

    data, before = export(), meaning()
    if name == "out.xlsx":
        cells = [cell for row in openpyxl.load_workbook(io.BytesIO(data)).active for cell in row]
        assert not {"f", "e"} & {cell.data_type for cell in cells}
    else:
        cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
        assert not [cell for cell in cells if re.search("(^|;)[=+@-]", cell)]
    assert "0 new, 0 replaced, 0 edited, 12 unchanged" in run(data)
    Day.objects.update(started=False)
    Day.objects.all().delete()
    assert "12 new" in run(data)
    assert meaning() == before
    assert [row[1] for row in stored()] == [*texts, "", ""]


@given(st.text("'\"=+-@;\t\r\n a"))
@example("\n\n=")
def test_escaping_is_undone_exactly(text):
    assert from_text(as_text(text)) == text


def test_the_admin_previews_and_then_imports_what_it_showed(editor):
    def upload(text):
        return editor.post("import/", file=SimpleUploadedFile("deals.csv", text.encode()))

    assert "Choose a file" in editor.post("import/", preview="").text
    assert "over 5 MB" in upload(" " * 6 * 2**20).text
    refused = upload(dated("01/06/2031", "2031-06-23").replace("Café", "<i>"))
    assert "ambiguous" in refused.text
    again = {"upload": refused.context["upload"].pk, "order": "day-first"}
    preview = editor.post("import/", **again).text
    assert all(words in preview for words in ("2 new", "Sun 1 Jun 2031", "&lt;i&gt; day"))
    assert stored() == []
    assert has_seen(editor.player.pk, pinned_day(date.min, "12345", STANDARD))
    assert "Imported: 2 new" in editor.post("import/", confirm="", **again).text
    assert all(has_seen(editor.player.pk, day) for day in Day.objects.all())
    assert "Choose it again" in editor.post("import/", preview="", **again).text


def test_the_admin_exports_closed_days_without_giving_away_the_rest(editor, day, ahead):
    pin(ahead(-2), "closed")
    reply = editor.post("export/", days="closed", format="xlsx")
    rows = list(openpyxl.load_workbook(io.BytesIO(reply.content)).active.values)
    assert [row[1] for row in rows] == ["seed", "closed"]
    assert not has_seen(editor.player.pk, day)


def test_sightings_and_history_of_many_days_take_no_more_queries_than_of_one(editor, ahead):
    days = Day.objects.bulk_create(Day(date=ahead(at), deck=str(at)) for at in range(402))
    _, one, many = (
        count_queries(sightings.record, editor.player, some)
        for some in (days[:1], days[1:2], days[2:])
    )
    assert (many, Sighting.objects.count()) == (one, 402)
