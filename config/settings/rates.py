"""Rate limits. Those counted per address leave room for an office of 200 behind one."""

from config import environment as env

GOLF_RATE_LIMITS = env.switch("GOLF_RATE_LIMITS", "on")
GOLF_RATES = {
    scope: env.rate(f"GOLF_RATE_{scope.upper()}", default)
    for scope, default in {
        "sign_up": "500/10 minutes",
        "sign_in": "600/10 minutes",
        "sign_in_name": "10/10 minutes",
        "account_change": "20/10 minutes",
        "password_reset": "20/hour",
        "new_game": "60/minute",
        "hint": "120/minute",
        "review": "60/minute",
        "analysis": "240/minute",
        "puzzle": "300/minute",
        "export": "10/10 minutes",
        "player_page": "600/minute",
        "new_match": "30/minute",
        "match_invite_address": "2000/10 minutes",
        "new_club": "20/hour",
        "new_competition": "60/hour",
        "report": "10/hour",
        "report_address": "100/hour",
        "webhook": "60/10 minutes",
        "reminder": "30/10 minutes",
        "invite": "20/10 minutes",
        "invite_address": "500/10 minutes",
        "new_pairing": "300/10 minutes",
        "pairing_poll": "60/minute",
        "pairing": "20/10 minutes",
        "pairing_address": "500/10 minutes",
    }.items()
}

# How many unfinished matches a player may be in, and may have been opened from one address.
GOLF_MATCHES_PER_PLAYER = env.number("GOLF_MATCHES_PER_PLAYER", 10, least=1)
GOLF_MATCHES_PER_ADDRESS = env.number("GOLF_MATCHES_PER_ADDRESS", 300, least=1)
