from django.urls import path

from notifications import views
from notifications.reminders.views import RemindersView, ReminderTestView, ReminderView

urlpatterns = [
    path("clubs/<uuid:id>/webhooks", views.WebhooksView.as_view()),
    path("clubs/<uuid:id>/webhooks/<uuid:webhook>", views.WebhookView.as_view()),
    path("clubs/<uuid:id>/webhooks/<uuid:webhook>/test", views.WebhookTestView.as_view()),
    path("matches/<uuid:id>/calendar", views.TeeTimeCalendarView.as_view()),
    path("me/reminders", RemindersView.as_view()),
    path("me/reminders/<uuid:id>", ReminderView.as_view()),
    path("me/reminders/<uuid:id>/test", ReminderTestView.as_view()),
]
