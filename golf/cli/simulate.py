"""`golf simulate`: how a player scores over many deals."""

import json
import random
from functools import partial

import click

from golf.cli.intervals import mean_interval, rate_interval
from golf.cli.options import SHUFFLES, json_option, rules_option
from golf.engine import Deal, RuleSet, replay, winnable_deal
from golf.engine.players import SCRIPTED_PLAYERS, follow_hints, play_out
from golf.engine.solver import best_strokes

SOLVER = "solver"
PLAYERS = {**SCRIPTED_PLAYERS, "hint": follow_hints}


@click.command()
@click.option(
    "--player",
    type=click.Choice([SOLVER, *PLAYERS]),
    required=True,
    help="The solver sees the stock. The others play the leftmost card, the longest run, "
    "the tallest column or every hint.",
)
@rules_option
@click.option(
    "--shuffle",
    type=click.Choice(SHUFFLES),
    default="plain",
    show_default=True,
    help="Any deal, or only those that the solver clears.",
)
@click.option(
    "--deals",
    type=click.IntRange(1, 10_000_000),
    default=100,
    show_default=True,
    metavar="N",
    help="How many deals to play.",
)
@click.option("--seed", type=int, help="The same seed gives the same deals.  [default: random]")
@json_option
def simulate(
    player: str, rules: RuleSet, shuffle: str, deals: int, seed: int | None, as_json: bool
) -> None:
    """Measure a player's mean strokes and clear rate, with 95% intervals."""
    from golf.cli.batch import run_batch

    if seed is None:
        seed = random.randrange(1_000_000)
    scores = run_batch(partial(play_deal, player, rules, shuffle, seed), range(deals), "Playing")
    clears = sum(score <= 0 for score in scores)
    mean, rate = sum(scores) / deals, clears / deals
    mean_range, rate_range = mean_interval(scores), rate_interval(clears, deals)

    if as_json:
        report = {
            "player": player,
            "rules": rules.name,
            "shuffle": shuffle,
            "seed": seed,
            "deals": deals,
            "mean_strokes": round(mean, 4),
            "mean_strokes_interval": mean_range and [round(end, 4) for end in mean_range],
            "clear_rate": round(rate, 6),
            "clear_rate_interval": [round(end, 6) for end in rate_range],
        }
        click.echo(json.dumps(report))
        return
    mean_text = "{:.2f} to {:.2f}".format(*mean_range) if mean_range else "-"
    click.secho(
        f"The {player} player on {deals:,} {shuffle} {'deal' if deals == 1 else 'deals'}, "
        f"{rules.name} rules, seed {seed}\n",
        bold=True,
    )
    click.echo(f"{'':12}  {'Measured':>8}  95% interval")
    click.echo(f"Mean strokes  {mean:8.2f}  {mean_text}")
    click.echo(f"Clear rate    {rate:8.1%}  {rate_range[0]:.1%} to {rate_range[1]:.1%}")


def play_deal(player: str, rules: RuleSet, shuffle: str, seed: int, number: int) -> int:
    # A generator for each deal, so that results do not depend on how the cores share the work.
    rng = random.Random(f"{seed}/{number}")
    deal = winnable_deal(rules, rng)[0] if shuffle == "winnable" else Deal.shuffled(rng)
    if player == SOLVER:
        return best_strokes(replay(deal, rules))
    return play_out(deal, rules, PLAYERS[player]).strokes
