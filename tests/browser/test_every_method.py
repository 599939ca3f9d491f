import pytest

from decisionsite import catalog
from tests.browser.site import assert_accessible, press, run

PHONE = {"width": 360, "height": 740}
SHORTENED = {"runs": "3", "rounds": "5"}


def assert_usable(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("key", catalog.ENTRIES)
def test_a_methods_pages_are_accessible_and_fit_a_phone(page, key):
    page.set_viewport_size(PHONE)
    page.goto(f"{page.url}new/{key}/")
    assert_usable(page)

    press(page, catalog.load(key).examples[0].title)
    page.get_by_text("Advanced settings").click()
    for name, value in SHORTENED.items():
        for field in page.locator(f"#id_{name}").all():
            field.fill(value)
    assert_usable(page)

    run(page)
    assert_usable(page)
    for drawing in page.locator(".drawing svg").all():
        assert drawing.locator('[role="graphics-symbol"][aria-label]').count(), "no values to hover over"

    for row in page.locator("a[href*='/rows/']").all()[:1]:
        page.goto(row.get_attribute("href"))
        assert_usable(page)
