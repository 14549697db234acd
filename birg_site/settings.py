"""Django settings. Everything that an installation stores is under `DATA_DIR`."""

from datetime import timedelta
from pathlib import Path

import environ

from birg_site.config import backends, data_folder, public

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder.location()

SECRET_KEY = env.str("BIRG_SECRET_KEY", "") or data_folder.secret_key()
DEBUG = False
# Phones reach the server by whatever address the network gave it. Sockets check Origin instead.
ALLOWED_HOSTS = ["*"]
PUBLIC_URL = ""  # see the end of this file
# Whose X-Forwarded-For is believed, given a public URL. It only tells attempts apart.
TRUSTED_PROXIES = env.list("BIRG_TRUSTED_PROXIES", default=["127.0.0.1", "::1"])
# Where phones on the local network can reach this server now, and where they no longer can.
# `birg serve --lan` keeps both up to date.
LAN_URLS: list[str] = []
FORMER_LAN_URLS: list[str] = []
# The source of every die. Tests name a scripted one in their own settings.
ROLLER = "rules.dice.rollers.SystemRoller"
# How many may come at once, and how many a second from then on.
RATES = {"sign-in": (30, 0.2), "join": (100, 0.5), "message": (120, 20), "preview": (120, 20)}
DAILY_BACKUPS = backends.number("BIRG_DAILY_BACKUPS", 7)
# Until the first, which an evening on a laptop should reach, and between the rest.
UPKEEP_SECONDS = (10 * 60, 60 * 60)
# How old a file that no row names must be before upkeep deletes it. No upload takes this long.
LEFTOVER_AGE = timedelta(days=1)

INSTALLED_APPS = [
    "birg_site.web.admin_site.People",
    "rules",
    "characters",
    "tables",
    "birg_site.web.admin_site.Admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "birg_site.web.admin_site.SigningIn",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "birg_site.web.middleware.ContentSecurityPolicy",
    "birg_site.web.middleware.PublicAddress",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "birg_site.web.middleware.Gate",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "birg_site.web.middleware.FullDisk",
    "axes.middleware.AxesMiddleware",
]
# Browsers ignore this header on the plain http of a LAN, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

ROOT_URLCONF = "birg_site.urls"
ASGI_APPLICATION = "birg_site.asgi.application"
CHANNEL_LAYERS = {"default": backends.channel_layer()}

_LOADERS = ["birg_site.web.templates.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"environment": "tables.rendering.jinja.environment"},
    },
]

DATABASES = {"default": backends.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "birg_site.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "tables.rights.TableBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest's only key to their seat is this cookie; 400 days is the most that browsers keep.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 7 * 24 * 60 * 60

# A whole club may share one address, so a lock is on a username and an address together.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

STATIC_URL = "/static/"
# Collecting empties this folder, so its name is not one that a host may already have in use.
STATIC_ROOT = DATA_DIR / "static-cache"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
MEDIA_ROOT = Path(env.str("BIRG_UPLOADS_DIR", "") or DATA_DIR / "uploads").absolute()
# What one table's uploads may take up, once its maps are cut into tiles.
TABLE_QUOTA_MB = backends.number("BIRG_TABLE_QUOTA_MB", 1000)
STORAGES = {
    "default": backends.storage(),
    "staticfiles": {"BACKEND": "birg_site.server.static_files.Storage"},
}
# Browsers ask for these only over https, and making them would slow the first start.
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False

# The server's own faults go to standard error. A visitor's mistakes, such as a 404, do not.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "axes": {"level": "ERROR"},
        # It would print a traceback for each second that Redis is away. `pubsub` says it once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}

USE_I18N = False
TIME_ZONE = "UTC"

if _public_url := env.str("BIRG_PUBLIC_URL", ""):
    globals().update(public.settings_at(_public_url))
