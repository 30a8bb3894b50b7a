from django.urls import path

from profiles import views

urlpatterns = [
    path("me", views.MeView.as_view()),
    path("me/games", views.MyGamesView.as_view()),
    path("me/rounds", views.MyRoundsView.as_view()),
    path("me/stats", views.StatisticsView.as_view()),
    path("me/export", views.ExportView.as_view()),
]
