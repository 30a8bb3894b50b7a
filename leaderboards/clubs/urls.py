from django.urls import path

from leaderboards.clubs import views

urlpatterns = [
    path("clubs", views.ClubsView.as_view()),
    path("clubs/join", views.JoinView.as_view()),
    path("clubs/<uuid:id>", views.ClubView.as_view()),
    path("clubs/<uuid:id>/invite", views.InviteView.as_view()),
    path("clubs/<uuid:id>/members/<str:player>", views.MemberView.as_view()),
    path("clubs/<uuid:id>/requests", views.ClubRequestsView.as_view()),
    path("clubs/<uuid:id>/requests/<str:player>", views.RequestView.as_view()),
    path("me/requests", views.OwnRequestsView.as_view()),
    path("invitations/<str:code>", views.InvitationView.as_view()),
]
