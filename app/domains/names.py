"""Which names a new domain may take."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from app.errors import ConflictError, read_only
from app.store.domains import NAME, latest_job
from app.store.tables import DomainRow, JobRow
from models.artifacts.pack import PREFIX
from models.errors import InvalidInputError, quote
from training.engines.choices import Choices


def claim(session: Session, name: str) -> DomainRow:
    """A name is free if it is new or deleted, or if its first job failed and nobody has edited it since."""
    check_domain_name(name)
    domain = session.get(DomainRow, name, with_for_update=True)
    if domain is None:
        session.add(domain := DomainRow(name=name))
        session.flush()
    elif not domain.deleted:
        job = latest_job(session, name)
        given_up = job and job.status in ("failed", "cancelled") and job.revision == domain.revision
        if domain.last_version >= domain.first_version or not given_up:
            raise taken(name)
    else:  # An earlier release kept these, and the name may now be another customer's.
        session.execute(delete(JobRow).where(JobRow.domain == name))
    domain.deleted, domain.choices = False, Choices()
    domain.revision += 1
    return domain


def check_domain_name(name: str) -> None:
    if name.startswith(PREFIX):
        raise read_only(name)
    if not NAME.fullmatch(name):
        detail = (
            f"{quote(name)} is no domain name. Use up to 64 ASCII letters, digits, `_`, `.` and `-`, "
            "starting with a letter or digit."
        )
        raise InvalidInputError("invalid_domain_name", detail)


def taken(name: str) -> ConflictError:
    detail = f"The name {name} is taken. Choose another, or add to it at /domains/{name}/examples."
    return ConflictError("name_taken", detail)
