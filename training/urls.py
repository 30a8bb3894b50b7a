from django.urls import path

from training import views

urlpatterns = [
    path("puzzles/next", views.NextPuzzleView.as_view()),
    path("puzzles/<uuid:id>/answers", views.AnswersView.as_view()),
    path("me/training", views.TrainingView.as_view()),
]
