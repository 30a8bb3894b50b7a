from django.urls import path

from community import pages, views

urlpatterns = [
    path("site", views.SiteView.as_view()),
    path("players/<uuid:id>/reports", views.ReportsView.as_view()),
]

site_patterns = [
    path("privacy", pages.privacy, name="privacy"),
    path("terms", pages.terms, name="terms"),
    path("robots.txt", pages.robots),
]
