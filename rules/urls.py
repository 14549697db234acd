from django.urls import path

from rules import views

urlpatterns = [path("<slug:game>/reference", views.reference, name="reference")]
