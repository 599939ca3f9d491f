"""Whether the site can do its work, for load balancers and monitors."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from decisionsite.accounts.access import public
from decisionsite.runs.models import Heartbeat


@public
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        slots = Heartbeat.slots_alive()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    # Results can still be read without workers, so a load balancer should keep sending people here.
    return JsonResponse({"status": "ok" if all(slots.values()) else "no worker", "slots": slots})
