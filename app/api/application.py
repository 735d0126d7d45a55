"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from app.api.middleware.gate import Gate
from app.api.middleware.observing import Observer
from app.api.problems import Problem, handle_errors
from app.api.routes import console, docs, domains, files, health, jobs, mappings, quality, rasa, suggestions, tagging
from app.logs import log_as_json
from app.processes import end_with_parent
from app.service import Service
from app.settings import Settings


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """With what the middleware adds to every route: keys and problems."""
        document, problem = super().openapi(), Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= problem.pop("$defs") | {"Problem": problem}
        document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        return document | {"security": [{"key": []}, {}]}


def create_app() -> FastAPI:
    settings = Settings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        end_with_parent()
        log_as_json(settings.log_level)
        app.state.service = service = Service(settings)
        with service.running():
            yield

    app = _Application(
        title="Slotsmith",
        summary="Slot tagging from a few examples.",
        version=version("slotsmith"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    for routes in (tagging, health, rasa, domains, files, quality, suggestions, mappings, jobs, console, docs):
        app.include_router(routes.router)
    app.add_middleware(Gate, settings=settings)
    app.add_middleware(Observer)
    handle_errors(app)
    return app
