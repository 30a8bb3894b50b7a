from dataclasses import dataclass

from django.utils.translation import gettext_noop

from languages.wording import reworded

TOO_SLOW = gettext_noop("The receiver did not answer within {n} seconds.")
REFUSED = gettext_noop("The receiver answered {status}: {body}.")
REDIRECTED = gettext_noop("The receiver answered {status}, a redirect, which is not followed.")
ANSWERED = gettext_noop("The receiver answered {status}.")

# The words with which Slack refuses a post for good. A webhook that gets one of the first kind
# takes nothing until a person mends it. The second kind is about one message.
SLACK_REFUSES_WEBHOOK = {
    "action_prohibited",
    "channel_is_archived",
    "channel_not_found",
    "invalid_token",
    "no_active_hooks",
    "no_service",
    "no_service_id",
    "no_team",
    "posting_to_general_channel_denied",
    "team_disabled",
    "user_not_found",
}
SLACK_REFUSES_MESSAGE = {"invalid_payload", "no_text"}


@dataclass(frozen=True)
class Outcome:
    """How one attempt to send a message went."""

    error: str = ""
    status: int | None = None
    """The HTTP status, if one came back."""
    wait_seconds: float = 0
    """How long the receiver asked to be left alone."""
    refusal: str = ""
    """One of Slack's words above, if the answer was one."""


def said(error: str) -> str:
    """An error is stored and logged in English, and a club's owner reads it in their language."""
    return error and reworded(error, [TOO_SLOW, REFUSED, REDIRECTED, ANSWERED])
