"""The real settings, on a data folder that is thrown away."""

import os
from tempfile import TemporaryDirectory

_folder = TemporaryDirectory(prefix="skat-tafel-")
for _name in [name for name in os.environ if name.startswith("SKAT_TAFEL_")]:
    del os.environ[_name]
os.environ["SKAT_TAFEL_DATA"] = _folder.name

from config.settings import *  # noqa: E402, F403

_database = DATABASES["default"]  # noqa: F405
if _database["ENGINE"] == "config.sqlite":
    _database["TEST"] = {"NAME": ":memory:"}  # pytest-django knows only Django's own

# Otherwise each new test client would first index all static files.
WHITENOISE_AUTOREFRESH = True
