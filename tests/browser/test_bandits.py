import pytest

from bandits.method import EXAMPLES
from tests.browser.site import assert_accessible, download_rows, press, run, upload


def test_an_analyst_plans_from_a_real_log_and_simulates_with_its_rates(page, reference_data):
    folder = reference_data / "bandits"
    upload(page, "bandit-plan", arms=folder / "flights-arms.csv", log=folder / "flights-log.csv")
    assert "17,280 messages" in page.inner_text("main")

    assert "next 1,000 messages" in run(page)
    assert sum(float(row["share"]) for row in download_rows(page, "plan")) == pytest.approx(1)
    assert_accessible(page)

    press(page, "Simulate with these rates")
    page.fill("[name=runs]", "5")
    assert "is good enough (the floor)" in run(page)


def test_an_analyst_compares_policies_on_language_models(page, reference_data):
    upload(page, "bandit-simulate", arms=reference_data / "bandits/llm-routing.csv")
    assert "“gpt-5 (medium)” is the cheapest route that is good enough" in page.inner_text("main")
    page.fill("[name=runs]", "5")

    assert "where 83.6% is good enough" in run(page)
    assert len(download_rows(page, "regret")) == 9
    assert_accessible(page)

    press(page, "Always the best")
    assert "100% of the messages through “gpt-5 (high)”" in page.inner_text("main")


def test_an_analyst_chooses_a_tolerance(page):
    upload(page, "bandit-sweep", arms=EXAMPLES / "sms-routes.csv")
    page.fill("[name=runs]", "3")

    assert "with a tolerance of" in run(page)
    targets = [row["cheapest good enough"] for row in download_rows(page, "tolerances")]
    assert (targets[0], targets[-1]) == ("Premia", "Budgetel")
