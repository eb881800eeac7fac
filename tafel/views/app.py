"""What browsers and hosts ask for, not people."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from tafel.models import Partie

STATIC = Path(__file__).parent.parent / "static"
NEED_THE_SERVER = {"line", "noscript", "pages", "setup", "standings"}  # no use keeping them
SLATE = "#1b2925"


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    Partie.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"tafel/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        | {"purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "name": "Skat-Tafel",
        "short_name": "Skat-Tafel",
        "start_url": "/",
        "display": "standalone",
        "background_color": SLATE,
        "theme_color": SLATE,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    files = [*STATIC.glob("tafel/css/*.css"), *STATIC.glob("tafel/js/*.js")]
    files = sorted(file for file in files if file.stem not in NEED_THE_SERVER)
    context = {
        "build": settings.BUILD,
        "files": [static(file.relative_to(STATIC).as_posix()) for file in files],
    }
    return render(request, "tafel/service-worker.js", context, "text/javascript")
