from django.urls import include, path

from leaderboards import views

urlpatterns = [
    path("games/<uuid:id>/score", views.ScoreView.as_view()),
    path("", include("leaderboards.clubs.urls")),
]
