from dataclasses import dataclass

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
