from django.urls import path

from golf import views
from golf.coaching.views import AnalysisView

urlpatterns = [
    path("modes", views.ModesView.as_view()),
    path("games", views.NewGameView.as_view()),
    path("games/<uuid:id>", views.GameView.as_view()),
    path("games/<uuid:id>/hint", views.HintView.as_view()),
    path("games/<uuid:id>/review", views.ReviewView.as_view()),
    path("games/<uuid:id>/analysis", AnalysisView.as_view()),
    path("rounds", views.NewRoundView.as_view()),
    path("rounds/<uuid:id>", views.RoundView.as_view()),
    path("rounds/<uuid:id>/games", views.RoundGamesView.as_view()),
]
