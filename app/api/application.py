"""Builds the ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from anyio import to_thread
from fastapi import FastAPI

from slotsmith.app.api.admission import Lanes
from slotsmith.app.api.middleware.observer import Observer
from slotsmith.app.api.middleware.sites import LocalOnly
from slotsmith.app.api.problems import Problem, handle_errors
from slotsmith.app.api.request_log import RequestLog
from slotsmith.app.api.routes import (
    bundles,
    console,
    docs,
    domains,
    examples,
    files,
    health,
    inbox,
    jobs,
    keys,
    mappings,
    prompt,
    quality,
    rasa,
    suggestions,
    tag,
)
from slotsmith.app.logs import log_as_json
from slotsmith.app.processes import end_with_parent, on_sigterm
from slotsmith.app.runtime import tune_for_serving
from slotsmith.app.service import Service
from slotsmith.app.settings import Settings
from slotsmith.training.warm_up import warm_up_tagging

_ROUTES = (
    *(tag, health, rasa, domains, examples, prompt, files, bundles, inbox),
    *(quality, suggestions, mappings, jobs, keys, console, docs),
)
_THREADS = 100  # These serve all routes but tagging's. Most of the time they wait for the store.


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Returns the OpenAPI document, with the schema of the problems that every route may answer."""
        document, problem = super().openapi(), Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= problem.pop("$defs") | {"Problem": problem}
        return document


def create_app(settings: Settings) -> FastAPI:
    """Builds the application on a store that is already migrated. It trains nothing, since that is a worker's job."""
    service = Service(settings)
    request_log = RequestLog(service)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, int]]:
        to_thread.current_default_thread_limiter().total_tokens = _THREADS
        with service.running():
            yield {"read_seconds": settings.read_seconds}
            request_log.write()

    app = _Application(
        title="Slotsmith",
        summary="Slot tagging from a few examples.",
        version=version("slotsmith"),
        servers=[{"url": settings.root_path}] if settings.root_path else None,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for router in (*(routes.router for routes in _ROUTES), keys.own_router):
        app.router.routes += router.routes  # `include_router` would have each request matched twice.
    app.state.service, app.state.lanes, app.state.request_log = service, Lanes(settings), request_log
    if not settings.has_keys and not settings.allow_anonymous:
        app.add_middleware(LocalOnly)
    app.add_middleware(Observer, request_log=request_log)
    handle_errors(app)
    return app


def serving_process() -> FastAPI:
    """Builds the application. uvicorn calls this in each process of `slotsmith serve`."""
    end_with_parent()
    settings = Settings()
    log_as_json(settings.log_level)
    app = create_app(settings)
    on_sigterm(app.state.service.draining.set)
    warm_up_tagging()
    tune_for_serving()
    return app
