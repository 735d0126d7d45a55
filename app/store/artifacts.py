"""Artifacts, stored under their SHA-256 and checked on every load."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.store.tables import ArtifactRow, VersionRow
from models.artifacts.artifact import Artifact, digest_of
from models.errors import UnusableArtifactError


def save_artifact(session: Session, data: bytes) -> str:
    """Overwrites what has the same digest, which heals a damaged copy."""
    return session.merge(ArtifactRow(digest=digest_of(data), data=data)).digest


def stored_bytes(session: Session, digest: str) -> bytes:
    return session.scalar(select(ArtifactRow.data).where(ArtifactRow.digest == digest)) or b""


def load_artifact(session: Session, digest: str, name: str) -> Artifact:
    return Artifact.from_bytes(stored_bytes(session, digest), digest, name)


def load_part(session: Session, version: VersionRow, trunk: str | None = None) -> Artifact:
    """A version's head or, given its digest, its trunk."""
    name = f"{'The trunk of version' if trunk else 'Version'} {version.number} of {version.domain}"
    try:
        return load_artifact(session, trunk or version.artifact, name)
    except UnusableArtifactError as error:
        advice = f"Retrain it with `PATCH /domains/{version.domain}` and the body `{{}}`, or roll back."
        raise UnusableArtifactError(error.code, f"{error.detail} {advice}") from None
