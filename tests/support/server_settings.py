"""The real settings, but with dice that a test can script and quick password hashes."""

from birg_site.settings import *  # noqa: F403

ROLLER = "tests.support.dice_script.FileRoller"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
