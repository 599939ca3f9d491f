from django.urls import path

from assignment import views

app_name = "assignment"

urlpatterns = [
    path("runs/<uuid:run_id>/rule/", views.add_rule, name="rule"),
    path("runs/<uuid:run_id>/final/", views.mark_final, name="final"),
    path("runs/<uuid:run_id>/compare/", views.compare, name="compare"),
    path("runs/<uuid:run_id>/compare/<uuid:other_id>/", views.compare, name="compare"),
    path("runs/<uuid:run_id>/lists/", views.lists, name="lists"),
    path("runs/<uuid:run_id>/mail-merge/", views.mail_merge, name="mail-merge"),
]
