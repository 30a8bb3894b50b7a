from django.urls import path

from daily import holes, views
from golf.modes import MODES, SHARED_MODES
from leaderboards.views import BoardView

urlpatterns = [
    path(f"{name}{route}", view.as_view(mode=MODES[name]))
    for name in SHARED_MODES
    for route, view in (
        ("", views.ArchiveView),
        ("/<str:day>", views.HoleView),
        ("/<str:day>/games", views.HoleGamesView),
    )
]
urlpatterns += [
    # A board needs the shared holes' times, which `leaderboards` cannot import from here.
    path("leaderboards/<str:mode>", BoardView.as_view(hole_period=holes.period)),
    path("clubs/<uuid:id>/honours", views.ClubHonoursView.as_view()),
]
