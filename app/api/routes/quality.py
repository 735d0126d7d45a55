"""How good a domain is."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.concurrency import run_in_threadpool

from app.api.routes.jobs import STARTS_JOB, Waiting, started
from app.api.routes.tagging import Situated
from app.api.routing import Entries, TheService, new_router
from app.service import Service
from app.tagging.reports import Report, report_of
from models.errors import InvalidInputError
from models.schema.collector import Collector
from models.schema.entries import read_entries
from training.evaluation.scores import compare_parses

router = new_router("quality")


class EvaluateRequest(Situated):
    examples: Entries
    version: int | None = None


@router.post("/domains/{name}/evaluate")
def evaluate(service: TheService, name: str, body: EvaluateRequest) -> Report:
    """Scores exact spans, values, groups and whole sentences, from 0 to 1."""
    collector = read_entries(Collector(service.settings.limits()), body.examples).finish()
    return scored(service, name, body.version, body, collector)


def scored(service: Service, name: str, version: int | None, asked: Situated, collector: Collector) -> Report:
    loaded, examples = service.taggers.get(name, version), collector.examples
    if not examples:
        raise InvalidInputError("nothing_to_score", "There are no `examples`. Send labelled sentences to score.")
    evaluation = compare_parses(examples, loaded.tagger.parse(examples, asked.situation()), collector.expected_values)
    return report_of(name, loaded.version, examples, evaluation, range(len(examples)))


@router.post("/domains/{name}/cross-validate", **STARTS_JOB)
async def cross_validate(service: TheService, name: str, options: Annotated[Waiting, Query()]) -> Response:
    """The finished job's `result` is a report as from `/evaluate`, on the stored examples in five folds."""
    return await started(service, options, await run_in_threadpool(service.editor.cross_validate, name))
