from playwright.sync_api import expect

from negotiation.method import CAMPING
from tests.browser.site import assert_accessible, download_rows, press, run, upload


def bid(page, price):
    page.get_by_label("Your price").fill(price)
    press(page, "Make this bid")


def test_an_analyst_goes_from_baskets_to_a_deal_of_her_own(page):
    upload(page, "item-graph", purchases=CAMPING["purchases"])
    assert "go together" in run(page)
    pairs = {
        frozenset((row["item a"], row["item b"])): row["reading"] for row in download_rows(page, "pairs")
    }
    assert pairs[frozenset(("Air mat", "Pump"))] == "go together"
    assert pairs[frozenset(("Air mat", "Foam mat"))] == "replace each other"
    assert_accessible(page)

    upload(page, "negotiate", **CAMPING)
    assert "of the best possible gains" in run(page)
    assert download_rows(page, "sellers")[0]["seller"] == "bayesian"
    assert page.locator("section.card", has_text="Play the buyer").bounding_box()["height"] < 80
    assert_accessible(page)

    press(page, "Play the buyer")
    page.get_by_label("Gas stove").check()
    bid(page, "plenty")
    expect(page.get_by_text("Type a sum of 0 or more")).to_be_visible()
    expect(page.get_by_label("Gas stove")).to_be_checked()
    bid(page, "1,50")
    expect(page.get_by_text("I never sell at a loss")).to_be_visible()
    assert_accessible(page)

    before = page.inner_text("main")
    page.reload()
    assert page.inner_text("main") == before

    stale = page.context.new_page()
    stale.goto(page.url)
    bid(page, "2")
    press(stale, "Accept this offer")
    expect(stale.get_by_text("Round 2 of 8")).to_be_visible()

    offer = page.inner_text(".headline").removeprefix("The seller offers ")
    press(page, "Accept this offer")
    assert page.inner_text(".headline") == f"Deal: {offer}"
    press(page, "Start again")
    expect(page.get_by_text("Your opening bid")).to_be_visible()
