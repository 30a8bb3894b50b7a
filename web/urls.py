from django.urls import path, re_path
from django.urls.converters import UUIDConverter
from django.views.generic import RedirectView

from web import offline, previews, views

# A link in a sentence often comes with the punctuation, or the Chinese words, that followed it.
TAIL = r"(?:[^0-9A-Za-z].*)?"
ID = rf"(?P<id>{UUIDConverter.regex}){TAIL}"

# A chat never sees what follows a `#`, so the pages that players send each other have paths too.
# `addressOf` in js/table/share.js writes these links, service-worker.js opens them offline, and
# main.js turns them into routes.
LINKS_TO_SEND = {
    rf"^challenge/{ID}$": previews.of_challenge,
    rf"^games/{ID}$": previews.of_game,
    rf"^rounds/{ID}$": previews.of_round,
    r"^join/(?P<code>.+)$": previews.of_club_invitation,
    r"^join-match/(?P<code>.+)$": previews.of_match_invitation,
    rf"^play/(?P<mode>[a-z_]+){TAIL}$": previews.of_mode,
}

urlpatterns = [
    path("", views.client, name="client"),
    *(
        re_path(link, views.client, {"describe": preview})
        for link, preview in LINKS_TO_SEND.items()
    ),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker),
    # Browsers ask for this on pages that name no icon, such as the admin's.
    path("favicon.ico", RedirectView.as_view(url="/static/web/favicon.svg")),
]
