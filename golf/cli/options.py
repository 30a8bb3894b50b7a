"""Options that several commands share."""

import click

from golf.engine import RULE_SETS, STANDARD

SHUFFLES = ("plain", "winnable")

rules_option = click.option(
    "--rules",
    type=click.Choice(list(RULE_SETS)),
    default=STANDARD.name,
    show_default=True,
    callback=lambda _context, _option, name: RULE_SETS[name],
    help="What a King and an Ace accept.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
