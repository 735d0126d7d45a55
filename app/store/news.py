"""How a replica learns what others have changed, without reading what they have not."""

from sqlalchemy import ColumnElement, event, select, update
from sqlalchemy.orm import Session

from app.store.tables import Announced, ClockRow

NEVER = -1  # The tick of one who has read nothing yet.


def announce(session: Session, row: Announced) -> None:
    """The clock is locked last, and until the commit. So ticks show in their order, and no reader can miss one."""

    @event.listens_for(session, "before_commit", once=True)
    def stamp(_: Session) -> None:
        session.flush()
        row.announced = next_tick(session)


def next_tick(session: Session) -> int:
    return session.execute(update(ClockRow).values(tick=ClockRow.tick + 1).returning(ClockRow.tick)).scalar_one()


def present_tick(session: Session) -> int:
    return session.execute(select(ClockRow.tick)).scalar_one()


def news(table: type[Announced], seen: int, present: int) -> ColumnElement[bool]:
    """The rows that changed after tick `seen`. All of them, if the store was put back to an earlier state."""
    return table.announced > (seen if seen <= present else NEVER)
