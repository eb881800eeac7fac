"""The real settings and routes, and beside them one view that does nothing."""

from typing import Any

from django.http import HttpResponse
from django.urls import include, path

from config.settings import *  # noqa: F403

ROOT_URLCONF = __name__


def __getattr__(name: str) -> Any:
    """The routes import the models, so they must wait until the settings are read."""
    if name != "urlpatterns":
        raise AttributeError(name)
    return [path("bare", lambda request: HttpResponse("ok")), path("", include("config.urls"))]
