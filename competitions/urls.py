from django.urls import path

from competitions import views

urlpatterns = [
    path("clubs/<uuid:id>/competitions", views.ClubCompetitionsView.as_view()),
    path("me/competitions", views.OwnCompetitionsView.as_view()),
    path("competitions/<uuid:id>", views.CompetitionView.as_view()),
    path("competitions/<uuid:id>/entrants", views.EntrantsView.as_view()),
    path("competitions/<uuid:id>/entrants/<str:player>", views.EntrantView.as_view()),
    path("competitions/<uuid:id>/standings", views.StandingsView.as_view()),
]
