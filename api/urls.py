from django.urls import path
from drf_spectacular.views import SpectacularSwaggerView

from api.schema import SchemaView

urlpatterns = [
    path("schema", SchemaView.as_view(), name="schema"),
    path("docs", SpectacularSwaggerView.as_view(url_name="schema")),
]
