from django.urls import path

from notifications import views

urlpatterns = [
    path("clubs/<uuid:id>/webhooks", views.WebhooksView.as_view()),
    path("clubs/<uuid:id>/webhooks/<uuid:webhook>", views.WebhookView.as_view()),
    path("clubs/<uuid:id>/webhooks/<uuid:webhook>/test", views.WebhookTestView.as_view()),
]
