"""A message as each kind of receiver wants it. In a chat, all of it is shown as plain text."""

import html
import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import httpx
import standardwebhooks
from django.utils import timezone

from notifications.models import Format, Message, Webhook

# Discord takes 2,000 characters and Slack more. Both get the same text, with room for its link.
CHAT_LIMIT = 1700
DISCORD_HOSTS = re.compile(r"(.+\.)?discord(app)?\.com")
# A URL with no version means v6, which gives `Retry-After` in milliseconds.
DISCORD_API, DISCORD_V10 = re.compile(r"^/api/(v\d+/)?"), "/api/v10/"
DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)")
SUPPRESS_EMBEDS = 1 << 2


def request_for(webhook: Webhook, message: Message) -> httpx.Request:
    url = httpx.URL(webhook.url)
    body = json.dumps(BODIES[webhook.format](message), separators=(",", ":"))
    now, message_id = timezone.now(), f"msg_{message.pk.hex}"
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "DailyGolf/1",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(message_id, now, body),
    }
    if DISCORD_HOSTS.fullmatch(url.host):
        headers["User-Agent"] = f"DiscordBot ({httpx.URL(webhook.site_url)}, 1)"
        url = url.copy_with(path=DISCORD_API.sub(DISCORD_V10, url.path))
        # Without this, Discord reports success even for a message that it failed to save.
        url = url.copy_set_param("wait", "true")
    return httpx.Request("POST", url, headers=headers, content=body)


def _standard(message: Message) -> dict[str, Any]:
    content = message.content
    return {"type": message.event, "timestamp": content["timestamp"], "data": content["data"]}


def _slack(message: Message) -> dict[str, Any]:
    escape = partial(html.escape, quote=False)
    text = _chat_text(message, escape, escape(message.content["data"]["url"]))
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def _discord(message: Message) -> dict[str, Any]:
    escape = partial(DISCORD_MARKUP.sub, r"\\\g<0>")
    text = _chat_text(message, escape, message.content["data"]["url"])
    return {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def _chat_text(message: Message, escape: Callable[[str], str], link: str) -> str:
    """As many whole lines as fit, and then the link to the rest."""
    lines: list[str] = []
    room = CHAT_LIMIT
    for line in map(escape, message.content["lines"]):
        room -= len(line.encode("utf-16-le")) // 2 + 1  # An emoji may count as two characters.
        if room < 0:
            lines.append("…")
            break
        lines.append(line)
    return "\n".join([*lines, link])


BODIES: dict[str, Callable[[Message], dict[str, Any]]] = {
    Format.STANDARD: _standard,
    Format.SLACK: _slack,
    Format.DISCORD: _discord,
}
