from django.contrib.auth.views import LogoutView
from django.urls import include, path

from birg_site.accounts import links, views
from birg_site.web import admin_site, icons
from birg_site.web.health import health

urlpatterns = [
    path("set-up/<str:token>/", views.set_up, name="set-up"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("change-password/", views.ChangePassword.as_view(), name="change-password"),
    path("keep-account/", views.keep_account, name="keep-account"),
    path("accounts/", links.accounts, name="accounts"),
    path("accounts/<int:pk>/<slug:token>", links.follow, name="account-link"),
    path("health", health),
    path("site.webmanifest", icons.manifest, name="manifest"),
    path("favicon.ico", icons.favicon),
    # The admin's own page would sign a guest in without handing over their seats.
    path("admin/login/", views.SignIn.as_view(), name="admin-sign-in"),
    admin_site.Pages(),
    path("characters/", include("characters.urls")),
    path("games/", include("rules.urls")),
    path("", include("tables.urls")),
]
