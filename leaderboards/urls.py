from django.urls import path

from leaderboards import views
from leaderboards.clubs import views as club_views

urlpatterns = [
    path("games/<uuid:id>/score", views.ScoreView.as_view()),
    path("clubs", club_views.ClubsView.as_view()),
    path("clubs/join", club_views.JoinView.as_view()),
    path("clubs/<uuid:id>", club_views.ClubView.as_view()),
    path("clubs/<uuid:id>/invite", club_views.InviteView.as_view()),
    path("clubs/<uuid:id>/members/<str:player>", club_views.MemberView.as_view()),
]
