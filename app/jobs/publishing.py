"""Makes a trained tagger a version of its domain, in one transaction."""

from collections.abc import Sequence

from app.jobs.group import JobGroup
from app.store.artifacts import save_artifact, version_artifact
from app.store.pruning import prune
from app.store.tables import DomainRow, VersionRow
from models.saving import tagger_artifact
from models.schema.dataset import Dataset
from models.schema.labels import labelled_values, slot_word_counts
from models.tagger import Tagger
from training.engines.registry import chosen_engine, load_tagger
from training.mappings.blend import slot_vectors


def publish(group: JobGroup, dataset: Dataset, tagger: Tagger, warnings: Sequence[str], keep: int | None) -> None:
    """`keep` is how many versions the domain keeps."""
    job, trunk = group.job, tagger.trunk
    artifact = tagger_artifact(tagger, chosen_engine(job.choices).name, job.id)
    labelled = labelled_values(dataset, tagger.scorer.tags.slots)
    counts, data = slot_word_counts(labelled), artifact.to_bytes()
    version = VersionRow(
        domain=job.domain,
        choices=job.choices,
        revision=job.revision,
        examples=len(dataset.examples),
        slots=list(counts),
        intents=artifact.manifest.intents,
        types=tagger.types.of_slot if tagger.types else {},
        word_counts=counts,
        encoder=artifact.manifest.encoder,
        slot_vectors=slot_vectors(trunk, labelled).tobytes() if trunk and trunk.manifest.encoder else None,
    )
    with group.locked() as (session, jobs):
        domain = session.get_one(DomainRow, job.domain)
        domain.last_version += 1
        version.number, version.artifact = domain.last_version, save_artifact(session, data)
        load_tagger(version_artifact(session, version), trunk).tag("Only a version that answers is stored.")
        session.add(version)
        if jobs[-1].publish:  # As it stands now: a rollback may have withdrawn it.
            domain.live_version = version.number
        for each in jobs:
            each.version, each.warnings = version.number, [*each.warnings, *warnings]
            each.finish("succeeded")
        if keep:
            prune(session, domain, keep)
