from django.urls import path

from negotiation import views

app_name = "negotiation"

urlpatterns = [path("runs/<uuid:run_id>/play/", views.play, name="play")]
