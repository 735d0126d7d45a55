"""Domains and their examples."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import BaseModel, Field

from app.api.routes.jobs import STARTS_JOB, Training, started
from app.api.routing import Entries, Page, TheService, new_router
from app.domains.changes import Change, Mode, Part
from app.domains.registry import DomainSummary, DomainView
from app.jobs.queue import JobView
from app.service import Service
from models.errors import InvalidInputError
from models.schema.checks import Strict
from models.schema.collector import Collector
from models.schema.entries import DeclarationEntry, ExampleEntry, read_entries, to_entry
from training.engines.choices import Choices

router = new_router("domains")
Options = Annotated[Training, Query()]
Unlabelled = Annotated[list[str] | None, Field(description="Texts without labels to learn from, such as a log's.")]


class Patch(Choices):
    slots: dict[str, DeclarationEntry | None] | None = Field(
        None, description="Declarations. Each slot named replaces its old one, and null removes it."
    )


class NewDomain(Patch):
    name: str
    examples: Entries = Field([], description="May be empty where `slots` are declared.")
    unlabelled: Unlabelled = None


class MoreExamples(Strict):
    examples: Entries = Field([])
    unlabelled: Unlabelled = None
    remove: list[int] = Field([], description="Ids of stored examples.")

    def given(self) -> list[Part]:
        parts: list[Part] = ["examples"] if self.examples else []
        return parts if self.unlabelled is None else [*parts, "unlabelled"]


class Adding(Training):
    mode: Mode = Field("add", description="With `replace`, the `examples` or `unlabelled` given become the whole set.")


class Rollback(Strict):
    version: int
    restore_examples: bool = Field(False, description="Also put back all that it was trained on.")


class DomainList(BaseModel):
    domains: list[DomainSummary]
    total: int


class StoredExample(ExampleEntry):
    id: int


class ExampleList(BaseModel):
    examples: list[StoredExample]
    total: int


def _change(service: Service, name: str, patch: Patch, texts: NewDomain | MoreExamples, options: Training) -> Change:
    collector = Collector(service.editor.limits(name, patch))
    read_entries(collector, texts.examples, patch.slots, texts.unlabelled).finish().for_training()
    return Change(
        collector.dataset,
        undeclare=patch.slots or (),
        choices=patch,
        publish=options.publish,
        warnings=collector.warnings.lines(),
    )


@router.post("/domains", **STARTS_JOB)
async def create_domain(service: TheService, body: NewDomain, options: Options) -> Response:
    """Stores the examples and trains the first version."""

    def start() -> JobView:
        return service.editor.create(body.name, _change(service, body.name, body, body, options))

    return await started(service, options, start)


@router.post("/domains/{name}/examples", **STARTS_JOB)
async def add_examples(
    service: TheService, name: str, body: MoreExamples, options: Annotated[Adding, Query()]
) -> Response:
    """Trains a new version on all examples. The same text and context replaces its older labels."""
    if not body.examples and not body.remove and body.unlabelled is None:
        raise InvalidInputError("nothing_to_learn", "Give `examples` or `unlabelled` to add, or ids to `remove`.")

    def start() -> JobView:
        change = replace(_change(service, name, Patch(), body, options), remove=body.remove)
        if options.mode == "replace":
            change = replace(change, replaces=body.given())
        return service.editor.change(name, change)

    return await started(service, options, start)


@router.patch("/domains/{name}", **STARTS_JOB)
async def patch_domain(service: TheService, name: str, body: Patch, options: Options) -> Response:
    """Trains a new version with these choices. An empty object retrains the domain as it is."""

    def start() -> JobView:
        return service.editor.change(name, _change(service, name, body, MoreExamples(), options))

    return await started(service, options, start)


@router.delete("/domains/{name}/examples/{example_id}", **STARTS_JOB)
async def delete_example(service: TheService, name: str, example_id: int, options: Options) -> Response:
    change = Change(remove=[example_id], publish=options.publish)
    return await started(service, options, lambda: service.editor.change(name, change))


@router.get("/domains")
def list_domains(service: TheService, page: Page) -> DomainList:
    domains = service.registry.summaries()
    return DomainList(domains=page.of(domains), total=len(domains))


@router.get("/domains/{name}")
def get_domain(service: TheService, name: str) -> DomainView:
    return service.registry.describe(name)


@router.get("/domains/{name}/examples", response_model=ExampleList, response_model_exclude_unset=True)
def list_examples(service: TheService, name: str, page: Page) -> dict[str, Any]:
    examples, total = service.registry.examples(name, page.limit, page.offset)
    return {"examples": [{"id": number, **to_entry(e)} for number, e in examples.items()], "total": total}


@router.post("/domains/{name}/rollback")
def roll_back(service: TheService, name: str, body: Rollback) -> DomainView:
    """Makes that version live, whether it is older or newer. Jobs under way still make their versions, unpublished."""
    domain = service.registry.roll_back(name, body.version, restore_dataset=body.restore_examples)
    service.spread(name)
    return domain


@router.delete("/domains/{name}", status_code=204)
def delete_domain(service: TheService, name: str) -> None:
    """Deletes the domain with its examples and versions, and cancels its jobs."""
    service.registry.delete(name)
    service.spread(name)
