"""A name by which a player can recognise a device in their list."""

from django.http import HttpRequest
from django.utils.translation import gettext_noop

# The first match wins, since most browsers also claim to be those further down.
BROWSERS = {
    # Not translated: it is a command.
    "golf-play": "golf play",
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
UNKNOWN_DEVICE = gettext_noop("A device")
ON_A_SYSTEM = gettext_noop("{browser} on {system}")


def device_name(request: HttpRequest) -> str:
    """Such as "Firefox on Android". The User-Agent itself is not stored."""
    agent = request.META.get("HTTP_USER_AGENT", "")
    browser = next((name for mark, name in BROWSERS.items() if mark in agent), UNKNOWN_DEVICE)
    system = next((name for mark, name in SYSTEMS.items() if mark in agent), None)
    return ON_A_SYSTEM.format(browser=browser, system=system) if system else browser
