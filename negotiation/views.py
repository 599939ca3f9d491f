"""Playing the buyer against a finished run's seller."""

from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from decisionsite.accounts.models import Role
from decisionsite.core.cells import alphabetical
from decisionsite.runs.access import run_view
from decisionsite.runs.models import Run
from decisionsite.runs.outcomes import result_of
from negotiation.forms import BidForm
from negotiation.result import Negotiations

if TYPE_CHECKING:
    from negotiation.game import Game


@run_view(Role.VIEWER)
def play(request: HttpRequest, run: Run) -> HttpResponseBase:
    # It brings numba and SciPy, which no other page needs.
    from negotiation.game import Bid, Game, Moves

    stall = result_of(run, Negotiations).stall
    key = f"negotiation:{run.pk}"
    moves = Moves.model_validate(request.session.get(key, {}))
    game = Game(stall, moves, run.seed)
    action = request.POST.get("action")
    # A second click, or a tab that was left open, must not answer an offer that she has not seen.
    current = request.POST.get("turn") == str(len(game.turns)) and not game.talks.over
    form = BidForm(request.POST if current and action == "bid" else None, item_count=len(stall.items))
    if form.is_valid():
        moves = Moves(bids=[*moves.bids, Bid(**form.cleaned_data)])
    elif action == "accept" and current and game.turns:
        moves = Moves(bids=moves.bids, accepted=True)
    elif action == "restart":
        moves = Moves()
    if request.method == "POST" and not form.errors:
        request.session[key] = moves.model_dump()
        return redirect("negotiation:play", run.pk)
    ticked = form.cleaned_data.get("items", []) if form.is_bound else None
    return render(request, "negotiation/play.html", {"run": run, "form": form, **_scene(game, ticked)})


def _scene(game: "Game", ticked: list[int] | None) -> dict[str, Any]:
    talks, stall = game.talks, game.stall
    if ticked is None:
        ticked = talks.offers[-1].bundle.nonzero()[0].tolist() if talks.offers else []
    return {
        "turns": game.turns,
        "round": len(talks.offers),
        "rounds": talks.rounds,
        "over": talks.over,
        "deal": talks.deal and game.turn("", talks.deal),
        "profit": talks.deal and game.money(talks.profit(talks.deal)),
        "took_bid": any(talks.deal is bid for bid in talks.bids),
        "shelf": [
            {"item": item, "name": name, "price": game.money(stall.prices[item]), "ticked": item in ticked}
            for item, name in sorted(enumerate(stall.items), key=lambda entry: alphabetical(entry[1]))
        ],
    }
