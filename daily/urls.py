from django.urls import path

from daily import views
from golf.modes import MODES, SHARED_MODES

urlpatterns = [
    path(f"{name}{route}", view.as_view(mode=MODES[name]))
    for name in SHARED_MODES
    for route, view in (
        ("", views.ArchiveView),
        ("/<str:day>", views.HoleView),
        ("/<str:day>/games", views.HoleGamesView),
    )
]
