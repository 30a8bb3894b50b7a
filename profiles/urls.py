from django.contrib.auth.views import PasswordResetCompleteView, PasswordResetDoneView
from django.urls import path

from api.throttling import limit_posts
from profiles import recovery, views
from profiles.export.views import ExportView
from profiles.record import views as record

urlpatterns = [
    path("accounts", views.AccountsView.as_view()),
    path("tokens", views.TokensView.as_view()),
    path("me", views.MeView.as_view()),
    path("me/games", record.MyGamesView.as_view()),
    path("me/rounds", record.MyRoundsView.as_view()),
    path("me/stats", record.StatisticsView.as_view()),
    path("me/days", record.MyDaysView.as_view()),
    path("me/export", ExportView.as_view()),
    path("players/<uuid:id>", record.PlayerView.as_view()),
]

recovery_patterns = [
    path("", limit_posts("password_reset", recovery.AskView.as_view()), name="password_reset"),
    path(
        "sent/",
        PasswordResetDoneView.as_view(template_name="recovery/sent.html"),
        name="password_reset_done",
    ),
    path(
        "done/",
        PasswordResetCompleteView.as_view(template_name="recovery/done.html"),
        name="password_reset_complete",
    ),
    path("open/", recovery.open_link, name="password_reset_open"),
    path("<uidb64>/<token>/", recovery.ChooseView.as_view(), name="password_reset_confirm"),
]
