"""What lets a phone install Riposte on its home screen."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.access import seats_of

BACKGROUND = "#13171e"


@require_safe
@never_cache
def manifest(request: HttpRequest) -> HttpResponse:
    """On iOS an installed page may start with no cookies, so a player's opens on their personal link."""
    seat = next(
        (each for each in seats_of(request) if str(each.campaign_id) == request.GET.get("campaign")), None
    )
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": "/",
        "name": "Riposte",
        "short_name": "Riposte",
        "start_url": reverse("restore_seat", args=[seat.token]) if seat else "/",
        "scope": "/",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not under /static/, since a worker serves only the addresses below its own."""
    script = settings.ASSETS / "static" / "js" / "notifications" / "worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")
