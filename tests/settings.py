import os
import sys
import tempfile

# Containers often turn this cache off, and every process would then compile the project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

os.environ.setdefault("BIRG_DATA_DIR", tempfile.mkdtemp(prefix="birg-tests-"))
# Never the developer's own: see tests/support/services.py.
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[name] = os.environ.get(f"BIRG_TEST_{name}", "")
for name in ("BIRG_PUBLIC_URL", "BIRG_STORAGE", "BIRG_STORAGE_OPTIONS", "BIRG_UPLOADS_DIR"):
    os.environ.pop(name, None)

from birg_site.settings import *  # noqa: E402, F403

ROLLER = "tests.support.play.Script"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Hashed names need collected files, which only `birg serve` makes.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}  # noqa: F405
