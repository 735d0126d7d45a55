"""Gathers what a job trains on."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy.orm import Session

from app.domains.choices import source_gone
from app.store.artifacts import load_part
from app.store.declarations import load_declarations
from app.store.domains import find_domain, get_version
from app.store.examples import load_examples
from app.store.tables import JobRow
from models.artifacts.pack import Pack, hucrf_file
from models.errors import UnusableArtifactError
from training.pipeline.dataset import Lesson, Source


def lesson_of(session: Session, job: JobRow, pack: Pack) -> tuple[Lesson, list[int]]:
    """The lesson, still without a trunk, and the ids of its examples."""
    examples, source = load_examples(session, job.domain, job.revision), job.choices["source"]
    lesson = Lesson(
        list(examples.values()),
        job.choices["transfer"] or "none",
        _source(session, job.domain, source, pack) if source else None,
        background=pack.counts,
        declarations=load_declarations(session, job.domain, job.revision),
        word_classes=pack.word_classes if source else None,
    )
    return lesson, list(examples)


def _source(session: Session, target: str, name: str, pack: Pack) -> Source:
    if name in pack.counts:
        return Source(name, pack.counts[name], artifact=pack.load(hucrf_file(name)))
    domain = find_domain(session, name)
    if domain is None or domain.live_version is None:
        raise source_gone(target, name)
    version = get_version(session, domain)
    source = Source(name, version.word_counts, list(load_examples(session, name, version.revision).values()))
    with suppress(UnusableArtifactError):  # Its examples are enough to train the source again.
        source = replace(source, artifact=load_part(session, version))
    return source
