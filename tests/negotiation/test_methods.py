import numpy as np
import pytest

from decisionsite.core import drawing
from decisionsite.core.errors import InputError
from negotiation.engine.markets import FittedMarket, RandomMarket, Recipe
from negotiation.engine.sellers import STRATEGIES
from negotiation.engine.similarity import History
from negotiation.game import ROUNDS, Bid, Game, Moves
from negotiation.method import CAMPING, ITEM_GRAPH, NEGOTIATE, STUDY
from tests.running import check, result_of, rows_of

FILES = {key: path.read_text() for key, path in CAMPING.items()}
SMALL = {"item_count": 12, "runs": 4, "rounds": 5, "deals": 100}


@pytest.fixture(scope="module")
def camping():
    return result_of(NEGOTIATE, {"runs": 20, "rounds": 15}, **FILES)


@pytest.fixture(scope="module")
def study():
    return result_of(STUDY, {"item_count": 20, "runs": 8, "rounds": 8})


def test_a_random_market_is_as_published():
    market = RandomMarket.draw(Recipe(), np.random.default_rng(0))

    assert len(set(map(frozenset, market.graph.pairs.tolist()))) == 75
    assert sorted(market.signs) == [-1] * 25 + [1] * 50


def test_a_fitted_market_shops_like_the_real_one():
    shop, rng = check(NEGOTIATE, **FILES).problem, np.random.default_rng(0)
    real = shop.purchases.history(50)

    market = FittedMarket.fit(real, shop.costs, shop.prices, 0.3, rng)

    simulated = History.of(market.past_deals(5000, rng))
    assert simulated.shares == pytest.approx(real.shares, abs=0.035)
    lifts = [(history.together - history.expected())[*market.graph.pairs.T] for history in (real, simulated)]
    assert np.corrcoef(lifts)[0, 1] > 0.8


def test_in_her_own_market_the_default_seller_wins_and_the_page_says_what_was_assumed(camping):
    report = NEGOTIATE.report(camping)

    best = max(rows_of(report, "sellers"), key=lambda row: row["efficiency"])
    assert best["seller"] == "bayesian"
    assert camping.at_list_prices.efficiency.mean < best["from"] < best["efficiency"] < best["to"] <= 1
    assert "by about 30% of its list price" in report.sections[0].blocks[0][0]


def test_the_charts_name_sellers_in_plain_words_and_the_table_keeps_their_command_names(camping):
    report = NEGOTIATE.report(camping)

    labels = {row["seller"]: row["name"] for row in rows_of(report, "sellers")}
    assert set(labels) == set(STRATEGIES)
    assert labels["echo-best"] == "Repeats best bid"
    for chart in report.charts[:2]:
        assert {row[0] for row in chart.data.rows} == {*labels.values(), "List prices"}
        assert len({layer["encoding"]["x"]["title"] for layer in chart.spec["layer"]}) == 1


def test_a_shop_that_gives_everything_away_still_gets_a_report():
    free = "\n".join(line.rpartition(",")[0] + ",0" for line in FILES["items"].splitlines()[1:])

    found = result_of(NEGOTIATE, SMALL, purchases=FILES["purchases"], items=f"item,cost,price\n{free}")

    assert found.at_list_prices.profit.mean < 0
    assert NEGOTIATE.report(found).headline


def test_the_negotiation_shown_is_one_of_those_scored():
    found = result_of(NEGOTIATE, {**SMALL, "runs": 2})

    better, score = found.story.deal.efficiency, found.scores[0]
    worse = 2 * score.efficiency.mean - better
    assert score.worst_tenth == pytest.approx(0.9 * worse + 0.1 * better)


def test_a_seed_repeats_a_run():
    assert (
        result_of(NEGOTIATE, SMALL, seed=1)
        == result_of(NEGOTIATE, SMALL, seed=1)
        != result_of(NEGOTIATE, SMALL, seed=2)
    )


@pytest.mark.parametrize(
    "options",
    [
        {"item_count": 2},
        {"clusters": 0},
        {"spread": 0},
        {"rounds": 1},
        {"cost_level": 10},
        {"markup": 0, "reviews": 0},
    ],
    ids=str,
)
def test_markets_at_the_limits_give_a_report(options):
    rows = rows_of(NEGOTIATE.report(result_of(NEGOTIATE, SMALL | options)), "sellers")

    assert all(0 <= row["efficiency"] <= 1 + 1e-9 for row in rows)


def test_more_pairs_than_the_items_allow_are_refused():
    with pytest.raises(InputError, match="4 items can have at most 6 related pairs"):
        result_of(NEGOTIATE, {"item_count": 4, "clusters": 7})


def test_more_history_reveals_more_pairs_and_cosine_reveals_fewest(study):
    found = {(point.similarity, point.deals): point.found.mean for point in study.recoveries}

    assert found["partial", 30] < found["partial", 300] < found["partial", 3000]
    assert found["cosine", 3000] < found["correlation", 3000] <= found["partial", 3000]


def test_the_marked_cut_off_has_the_least_of_the_larger_losses(study):
    losses = {
        cut.pairs_per_item: max(cut.missing_loss.mean, cut.spurious_loss.mean) for cut in study.cut_offs
    }

    assert float(STUDY.report(study).figures[0].value) == min(losses, key=losses.get)
    for cut in study.cut_offs:
        assert study.pairs - cut.missing + cut.spurious == pytest.approx(cut.pairs_per_item * study.items)


def test_stored_results_draw_every_chart(camping, study):
    graph = result_of(ITEM_GRAPH, purchases=FILES["purchases"].replace("Gas stove", "<b>Gas & 'stove'"))
    for method, found in ((ITEM_GRAPH, graph), (NEGOTIATE, camping), (STUDY, study)):
        stored = method.result.model_validate_json(found.model_dump_json())

        assert stored == found
        for chart in method.report(stored).charts:
            svg = drawing.page_svg(chart)
            assert "aria-label" in svg
            assert "<b>" not in svg


def play(stall, bids, accepted=False):
    moves = Moves(bids=[Bid(items=items, price=price) for items, price in bids], accepted=accepted)
    return Game(stall, moves, seed=3)


def test_a_game_replays_the_same_and_explains_each_offer(camping):
    bids = [([0, 3, 5], 20), ([0, 3], 18), ([0, 3, 7], 25)]

    turns = play(camping.stall, bids).turns

    assert play(camping.stall, bids[:2]).turns == turns[:4]
    assert all(len(turn.reasons) >= 2 for turn in turns[1::2])


@pytest.mark.parametrize("seed", range(10))
def test_a_person_never_gets_a_deal_below_cost(camping, seed):
    rng, costs = np.random.default_rng(seed), np.array(camping.stall.costs)
    bundles = [rng.choice(len(costs), 3, replace=False) for _ in range(ROUNDS + seed % 2)]

    game = play(
        camping.stall, [(b.tolist(), costs[b].sum() * rng.uniform(0, 1.1)) for b in bundles], accepted=True
    )

    assert game.talks.over
    for offer in filter(None, [*game.talks.offers, game.talks.deal]):
        assert offer.price >= costs @ offer.bundle - 1e-9


def test_he_suggests_a_complement_by_name_and_does_not_press_it_once_declined(camping):
    stove = camping.stall.items.index("Gas stove")

    turns = play(camping.stall, [([stove], 33), ([stove], 35)]).turns

    assert "I added “Gas cartridge”: people who take “Gas stove” often want it too." in turns[1].reasons
    assert "Gas cartridge" not in turns[3].items


def test_a_bid_of_the_list_price_is_taken_at_once(camping):
    game = play(camping.stall, [([1, 2], sum(camping.stall.prices[1:3]))])

    assert game.talks.deal.bundle.nonzero()[0].tolist() == [1, 2]
