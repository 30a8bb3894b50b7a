from django.urls import path

from matches import views
from matches.ratings.views import RatingBoardView

urlpatterns = [
    path("games/<uuid:id>/moves", views.MovesView.as_view()),
    path("games/<uuid:id>/ready", views.ReadyView.as_view()),
    path("matches", views.NewMatchView.as_view()),
    path("matches/join", views.JoinMatchView.as_view()),
    path("matches/quick", views.QuickMatchView.as_view()),
    path("matches/invitations/<str:code>", views.InvitationView.as_view()),
    path("matches/<uuid:id>", views.MatchView.as_view()),
    path("matches/<uuid:id>/events", views.MatchEventsView.as_view()),
    path("matches/<uuid:id>/start", views.StartMatchView.as_view()),
    path("matches/<uuid:id>/bots", views.MatchBotsView.as_view()),
    path("matches/<uuid:id>/bots/<str:bot>", views.MatchBotView.as_view()),
    path("matches/<uuid:id>/players", views.MatchPlayersView.as_view()),
    path("matches/<uuid:id>/players/me", views.LeaveMatchView.as_view()),
    path("matches/<uuid:id>/players/<str:player>", views.MatchPlayerView.as_view()),
    path("matches/<uuid:id>/rematch", views.RematchView.as_view()),
    path("me/matches", views.MyMatchesView.as_view()),
    path("clubs/<uuid:id>/matches", views.ClubMatchesView.as_view()),
    path("leaderboards/match", RatingBoardView.as_view()),
]
