"""The site's settings, cut off from the user's own data. Processes that tests start inherit the environment.

``TEST_DATABASE_URL`` and ``TEST_REDIS_URL`` move the tests to PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("DECISIONSITE_") and name != "DECISIONSITE_REFERENCE_DATA":
        del os.environ[name]
folder = os.environ["DECISIONSITE_DATA"] = tempfile.mkdtemp(prefix="decisionsite-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ.get("TEST_REDIS_URL", "")

from decisionsite.settings import *  # noqa: E402, F403
from decisionsite.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # Threads cannot wait for each other's writes in an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
os.environ["DATABASE_URL"] = os.environ["REDIS_URL"] = ""

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
