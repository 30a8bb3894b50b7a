from django.urls import path, re_path

from accounts import views
from accounts.pairing import oauth
from accounts.pairing.views import PairingsView, PairingView, approval_page

urlpatterns = [
    path("tokens/current", views.CurrentTokenView.as_view()),
    path("tokens/<str:id>", views.TokenView.as_view()),
    path("oauth/device_authorization", oauth.DeviceAuthorizationView.as_view()),
    path("oauth/token", oauth.AccessTokenView.as_view()),
    path("pairings", PairingsView.as_view()),
    path("pairings/<str:code>", PairingView.as_view()),
]

page_patterns = [re_path(r"^pair/?$", approval_page)]
