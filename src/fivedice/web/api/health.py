"""The route by which a monitor asks whether the server is well."""

from fastapi import APIRouter, Response

from fivedice.web.context import TheApp

router = APIRouter()


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", response_class=Response, responses={503: {"description": "It cannot."}})
def check_health(app: TheApp) -> Response:
    """Whether the database can be read. It needs no key, and tells nothing else."""
    return Response(status_code=200 if app.is_healthy() else 503)
