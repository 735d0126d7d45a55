"""Import and export."""

import json
from collections.abc import Sized
from typing import Annotated, Any

from fastapi import Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from app.api.routes.domains import Adding
from app.api.routes.jobs import STARTS_JOB, started
from app.api.routing import TheService, new_router
from app.domains.changes import Change, Part
from app.service import Service
from models.schema.collector import Collector
from models.schema.entries import ExampleEntry, to_entries, to_entry
from models.schema.warnings import Warnings
from training.engines.choices import Choices
from training.formats.registry import WRITERS, read_file, writer_for

router = new_router("files")


class Importing(Adding, Choices):
    model_config = ConfigDict(strict=False)

    format: str | None = Field(None, description="By default it is told from the content.")
    dry_run: bool = Field(False, description="Store nothing, and show what was read.")


class DryRun(BaseModel):
    report: dict[str, Any]
    examples: list[ExampleEntry]
    slots: dict[str, Any] = Field(description="The declarations.")


_EXPORTED: dict[str, Any] = {writer.media_type: {} for writer in WRITERS.values()}
_IMPORT: dict[str, Any] = STARTS_JOB | {
    "responses": STARTS_JOB["responses"] | {200: {"model": DryRun, "description": "A dry run"}},
    "openapi_extra": {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}},
}


@router.post("/domains/{name}/import", **_IMPORT)
async def import_file(
    service: TheService, name: str, request: Request, options: Annotated[Importing, Query()]
) -> Response:
    """The body is the file, whatever its content type. Creates the domain, or adds to it."""
    change = await run_in_threadpool(_change, service, name, await request.body(), options)
    if options.dry_run:
        return await run_in_threadpool(_dry_run, service, name, change)
    return await started(service, options, lambda: service.editor.create_or_change(name, change))


@router.get("/domains/{name}/export", response_class=Response, responses={200: {"content": _EXPORTED}})
def export_file(service: TheService, name: str, format: str = "slotsmith") -> Response:
    """The `Slotsmith-Warnings` header, a JSON list, says what the format could not hold."""
    writer, warnings = writer_for(format), Warnings()
    text = writer.write(service.registry.dataset(name), warnings)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.{writer.suffix}"',
        "Slotsmith-Warnings": json.dumps([line[:400] for line in warnings.lines()]),
    }
    return Response(text, headers=headers, media_type=writer.media_type)


def _change(service: Service, name: str, data: bytes, options: Importing) -> Change:
    collector = Collector(service.editor.limits(name, options), known_slots=service.registry.slots(name))
    format_name = read_file(data, collector, options.format)
    report, dataset = collector.finish().for_training().report(format_name), collector.dataset
    parts: dict[Part, Sized] = {"examples": dataset.examples, "unlabelled": dataset.unlabelled}
    replacing = options.mode == "replace"
    return Change(
        dataset,
        replaces=[name for name, content in parts.items() if replacing and len(content)],
        undeclare=dataset.declarations if replacing else (),
        choices=options,
        publish=options.publish,
        warnings=report["warnings"],
        report=report,
    )


def _dry_run(service: Service, name: str, change: Change) -> Response:
    report = {**(change.report or {}), "warnings": service.editor.dry_run(name, change)}
    examples = [to_entry(example) for example in change.added.examples]
    return JSONResponse({"report": report, "examples": examples, "slots": to_entries(change.added.declarations)})
