import re

from playwright.sync_api import expect

from sorting.method import EXAMPLES
from tests.browser.site import assert_accessible, download_rows, press, run, upload


def test_a_rule_is_learned_edited_and_applied(page):
    upload(page, "sort-learn", examples=EXAMPLES / "hotels.csv")
    expect(page.locator(".headline")).to_contain_text("the categories are Bad, Fair and Good")
    expect(page.locator(".warning")).to_contain_text("less is better for beach, centre and price")
    press(page, "Review the proposal")
    expect(page.get_by_label("direction, price")).to_have_value("min")
    press(page, "Save")
    expect(page.locator("#table-directions")).not_to_contain_text("proposed")

    page.get_by_label("One very bad score vetoes").check()
    assert re.match(r"Expect this rule to sort about \d\d% of new cases", run(page))
    expect(page.locator("main")).to_contain_text(re.compile(r"price is \d+ € or more"))
    for chart in ("profiles", "weights", "confusion", "learning-curve"):
        expect(page.locator(f"#chart-{chart} svg")).to_be_visible()
    assert_accessible(page)

    press(page, "Sort new cases by this rule, or edit it")
    press(page, "Edit model")
    page.get_by_label("vetoes, price").fill("190 €|190 €")
    press(page, "Save")
    page.set_input_files("#file-alternatives", EXAMPLES / "new-hotels.csv")
    press(page, "Upload alternatives")
    assert run(page).startswith("Of 12 cases")
    assert {row["name"]: row["category"] for row in download_rows(page, "assignments")}[
        "Cedar Rooms"
    ] == "Bad"

    press(page, "Cedar Rooms")
    expect(page.locator("main")).to_contain_text("vetoed by price")
    expect(page.locator("#table-votes-1")).to_contain_text("190 € or more")
    expect(page.locator("#chart-profiles svg")).to_contain_text("195 €")
    assert_accessible(page)
