import json
import re
import shutil

from playwright.sync_api import expect

from assignment.method import ASSIGN
from tests.browser.site import assert_accessible, download, download_rows, press, run, upload
from tests.workbooks import sheets

EXAMPLE = ASSIGN.examples[0].files


def on_screen(page, table):
    return [row.split("\t") for row in page.locator(f"#table-{table} tbody tr").all_inner_texts()]


def test_a_stranger_is_sent_to_sign_in(browser, site):
    with browser.new_context() as context:
        stranger = context.new_page()
        response = stranger.goto(site.url)

        expect(stranger.get_by_label("Password")).to_be_visible()
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert_accessible(stranger)


def test_from_the_example_to_its_exports(page):
    assert_accessible(page)
    with page.expect_download() as template:
        page.get_by_role("link", name="supervisors", exact=True).click()
    assert template.value.path().read_text(encoding="utf-8-sig").startswith("supervisor,capacity")

    press(page, "Try an example")
    expect(page.locator(".headline")).to_have_text("Ready to assign 200 students to 20 supervisors.")
    expect(page.locator("#chart-supervisor-demand svg")).to_be_visible()
    assert_accessible(page)

    assert re.match(r"\d+ of 200 students get one of their choices", run(page))
    for chart in ("outcome-by-supervisor", "students-per-rank", "methods-compared", "annealing"):
        expect(page.locator(f"#chart-{chart} svg")).to_be_visible()
    page.locator('#chart-students-per-rank [aria-roledescription="bar"]').first.hover()
    expect(page.locator(".tip")).to_contain_text("1st choice")
    assert_accessible(page)

    rows = download_rows(page, "assignment")
    expect(page.locator(".figures")).to_contain_text(str(sum(int(row["distance"]) for row in rows)))
    assert "@example.edu" in " ".join(rows[0].values())
    assert on_screen(page, "assignment") == [list(row.values()) for row in rows[:20]]
    sheet = sheets(download(page, "tables.xlsx").read_bytes())["assignment"]
    assert [row[0] for row in sheet[1:]] == [row["student"] for row in rows]
    assert download(page, "annealing.png").read_bytes().startswith(b"\x89PNG")
    assert download(page, "annealing.svg").read_bytes().startswith(b"<svg")

    students = page.locator("#table-assignment")
    students.get_by_role("link", name="Next").click()
    expect(students).to_contain_text("Rows 21 to 40 of 200")
    students.get_by_role("link", name="Distance").click()
    expect(students.locator("th[aria-sort=ascending]")).to_have_text("Distance")
    students.get_by_role("link", name="Distance").click()
    expect(students.locator("tbody tr").first.get_by_role("cell", name="7", exact=True)).to_be_visible()
    students.get_by_role("searchbox").press_sequentially(rows[150]["student"])
    expect(students.locator("tbody tr")).to_have_count(1)
    expect(students.get_by_role("searchbox")).to_be_focused()

    page.get_by_text("More", exact=True).click()
    press(page, "Rename")
    page.get_by_label("Name").fill("Spring <b>theses</b>")
    press(page, "Save")
    expect(page.locator("h1")).to_contain_text("Spring <b>theses</b>")
    address = page.url
    page.get_by_text("More", exact=True).click()
    press(page, "Delete")
    press(page, "Delete for good")
    assert page.goto(address).status == 404
    assert_accessible(page)


def test_letters_typed_while_a_search_is_on_its_way_are_searched_for(page):
    press(page, "Try an example")
    run(page)
    wanted = download_rows(page, "assignment")[150]["student"]
    students = page.locator("#table-assignment")
    box = students.get_by_role("searchbox")
    box.evaluate("(box, text) => htmx.on('htmx:beforeSwap', () => (box.value = text))", wanted)

    box.fill("2")

    expect(students.locator("tbody tr")).to_have_count(1)


def test_print_shows_every_student(page):
    press(page, "Try an example")
    run(page)
    rows = "document.querySelectorAll('#table-assignment tbody tr').length"
    page.evaluate(f"() => {{ window.print = () => (document.title = {rows}) }}")

    page.locator("summary", has_text="Download").click()
    page.get_by_role("button", name="Print").click()

    expect(page).to_have_title("200")


def test_a_long_run_shows_progress_and_can_be_cancelled(page):
    upload(page, "assign", **EXAMPLE)
    page.get_by_text("Advanced settings").click()
    page.get_by_label("Annealing: swaps").fill("10000000000")
    press(page, "Run")

    expect(page.locator("progress[value]")).to_be_visible(timeout=120_000)
    assert_accessible(page)
    press(page, "Cancel")

    expect(page.locator(".headline")).to_have_text("This run was cancelled.")
    assert_accessible(page)


def test_mistakes_are_mended_on_the_check_page(page, tmp_path):
    choices = tmp_path / "answers.csv"
    choices.write_text("student;choice 1;choice 2\nAda;Mosse;Reed\nBen;Mosse;Reed\nTest;x;y\nCy;Reed;Moss\n")
    page.get_by_role("link", name="Start an assignment").click()
    page.set_input_files("#file-choices", choices)
    page.get_by_text("Or paste cells for supervisors").click()
    page.get_by_label("Pasted supervisors").fill("Supervisor\tCapacity\nMoss\t1\nReed\t1\n")
    assert_accessible(page)
    press(page, "Check the files")

    expect(page.locator(".mistakes")).to_contain_text("answers.csv, row 3")
    assert_accessible(page)
    press(page, "Use “Moss” everywhere")
    press(page, "Leave out row 4")
    expect(page.locator(".mistakes")).to_contain_text(re.compile(r"3 students.* 2 places"))
    press(page, "Edit supervisors")
    page.get_by_label("Capacity, Reed", exact=True).fill("2")
    assert_accessible(page)
    press(page, "Save")

    assert run(page).startswith("All 3 students get one of their choices, 2 of them their first.")


def test_places_are_typed_beside_the_names_found_in_the_choices(page, tmp_path):
    choices = tmp_path / "choices.csv"
    choices.write_text("student,choice 1,choice 2\nAda,Moss,Reed\nBen,Moss,Reed\nCy,Reed,Moss\n")
    upload(page, "assign", choices=choices)

    press(page, "Type it in")
    page.get_by_label("capacity, Moss", exact=True).fill("2")
    page.get_by_label("capacity, Reed", exact=True).fill("1")
    press(page, "Save")

    assert run(page).startswith("All 3 students get their first choice.")


def test_run_does_not_pass_over_a_role_that_was_changed(page):
    upload(page, "assign", **EXAMPLE)
    page.get_by_label("Role of column E").select_option("ignore")

    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("button", name="Read choices again this way")).to_be_focused()
    press(page, "Read choices again this way")

    assert "get their first choice" in run(page)


def test_a_phone_never_scrolls_sideways(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.reload()
    for step in (lambda: None, lambda: press(page, "Try an example"), lambda: run(page)):
        step()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#chart-annealing svg").get_attribute("width") == "320"


def test_a_whole_season(page, tmp_path):
    choices, supervisors = tmp_path / "choices.csv", tmp_path / "supervisors.csv"
    staff = ["Moss", "Reed", "Hale", "Finch"]
    lists = [
        f"Student {chr(65 + n)},{staff[n % 3]},{staff[(n + 1) % 4 if n % 3 != (n + 1) % 4 else 3]}"
        for n in range(12)
    ]
    choices.write_text("\n".join(["student,choice 1,choice 2", *lists]))
    supervisors.write_text("supervisor,capacity\nMoss,3\nReed,5\nHale,4\nFinch,6\n")
    upload(page, "assign", choices=choices, supervisors=supervisors)
    run(page)

    missed = next(row["student"] for row in download_rows(page, "assignment") if row["choice"] == "2")
    press(page, missed)
    expect(page.locator("main")).to_contain_text("The draw decided.")
    assert_accessible(page)
    page.emulate_media(media="print")
    assert set(re.findall(r"Student [A-L]", page.inner_text("body"))) == {missed}
    page.emulate_media(media="screen")
    page.get_by_label("Supervisor", exact=True).fill("Moss")
    page.get_by_label("Reason").fill("Agreed last term")
    press(page, "Save the rule")
    run(page)
    final = {row["student"]: row["supervisor"] for row in download_rows(page, "assignment")}
    assert final[missed] == "Moss"

    press(page, "Mark as final")
    press(page, "Change places")
    page.get_by_label("capacity, Hale", exact=True).fill("0")
    press(page, "Save")
    press(page, "Edit choices")
    page.get_by_label("student, line 13").fill("Late Comer")
    page.get_by_label("choice 1, line 13").fill("Moss")
    press(page, "Save")
    displaced = {student for student, supervisor in final.items() if supervisor == "Hale"}
    assert f"{len(displaced)} students moved" in run(page)
    repaired = {row["student"]: row["supervisor"] for row in download_rows(page, "assignment")}
    assert {student for student in final if repaired[student] != final[student]} == displaced
    assert download_rows(page, "pins-and-bans")[0]["reason"] == "Agreed last term"

    press(page, "See who moved")
    assert_accessible(page)
    changes = {row["student"]: row["change"] for row in download_rows(page, "changes")}
    assert changes == {**dict.fromkeys(displaced, "Moved"), "Late Comer": "New"}

    page.go_back()
    press(page, "Mark as final")
    with page.expect_download() as merge:
        page.get_by_role("link", name="Mail-merge sheet").click()
    letters = sheets(merge.value.path().read_bytes())["mail-merge"]
    assert {row[0]: row[1] for row in letters[1:]} == repaired
    press(page, "Lists for supervisors")
    assert_accessible(page)
    expect(page.locator("section", has_text="Moss: 3 students")).to_contain_text(missed)


def test_every_reference_upload_has_its_expected_outcome(page, reference_data):
    for folder in sorted((reference_data / "uploads").iterdir()):
        expected = json.loads((folder / "expected.json").read_bytes())
        upload(page, "assign", **{key: next(folder.glob(f"{key}.*")) for key in ("choices", "supervisors")})

        said = " ".join(page.locator(".issues").all_inner_texts())
        assert all(words in said for words in expected["must_mention"]), folder.name
        assert page.locator(".mistakes").count() == (expected["outcome"] == "refused"), folder.name
        if expected["outcome"] == "solved":
            page.get_by_text("Advanced settings").click()
            page.get_by_label("Distance of an unlisted place").fill("7")
            run(page)
            distances = [int(row["distance"]) for row in download_rows(page, "assignment")]
            assert (len(distances), sum(distances)) == (expected["students"], expected["total_distance"]), (
                folder.name
            )


def test_back_from_a_student_returns_to_the_table_as_it_was_searched(page):
    press(page, "Try an example")
    run(page)
    student = download_rows(page, "assignment")[150]["student"]
    students = page.locator("#table-assignment")
    students.get_by_role("searchbox").fill(student)
    expect(students.locator("tbody tr")).to_have_count(1)

    press(page, student)
    page.go_back()

    expect(students.get_by_role("searchbox")).to_have_value(student)
    expect(students.locator("tbody tr")).to_have_count(1)


def test_a_runs_other_pages_and_its_saved_report_are_accessible(page, tmp_path):
    press(page, "Try an example")
    run(page)
    results = page.url
    report = shutil.copy(download(page, "report.html"), tmp_path / "report.html")

    for address in ("rename/", "delete/", "compare/", "rows/supervisor-0/"):
        assert page.goto(results + address).status == 200
        assert_accessible(page)
    page.goto(report.as_uri())
    assert_accessible(page)
