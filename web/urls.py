from django.urls import path
from django.views.generic import RedirectView

from web import views

urlpatterns = [
    path("", views.client, name="client"),
    # Browsers ask for this on pages that name no icon, such as the admin's.
    path("favicon.ico", RedirectView.as_view(url="/static/web/favicon.svg")),
]
