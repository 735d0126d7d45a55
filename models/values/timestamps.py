"""Reads the timestamps that machines write. A pattern finds them, and the standard library parses them."""

import re
from collections.abc import Iterator
from datetime import datetime
from email.utils import parsedate_to_datetime

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_WEEKDAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
_ZONE = r"(?:[+-]\d{4}|UTC|GMT|[ECMP][SD]T)"
_YEAR = re.compile("[0-9]{4}")  # Every timestamp has one, and most texts have none.
_TIMESTAMP = re.compile(
    rf"""(?<!\w)(?:
        (?P<iso> \d{{4}}-\d\d-\d\d (?: T\d\d:\d\d (?::\d\d (?:[.,]\d{{1,9}})? )? | \ \d\d:\d\d:\d\d (?:[.,]\d{{1,9}})? )
                 (?: Z | [+-]\d\d (?::?\d\d)? | \ [+-]\d\d:?\d\d )?
               | \d{{8}}T\d{{6}} (?: Z | [+-]\d{{4}} )? )
      | (?:{_WEEKDAY},\ )? \d\d?\ {_MONTH}\ \d{{4}}\ \d\d:\d\d (?::\d\d)? \ {_ZONE}
      | {_WEEKDAY}\ {_MONTH}\ \ ?\d\d?\ \d\d:\d\d:\d\d\ {_ZONE}\ \d{{4}}
    )(?![\w:])""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def find_timestamps(text: str) -> Iterator[tuple[int, int, datetime]]:
    """Finds those of ISO 8601, of email and of Unix's `date`. One that names no zone is naive."""
    for match in _TIMESTAMP.finditer(text) if _YEAR.search(text) else ():
        try:
            written = match[0].upper()
            moment = (
                datetime.fromisoformat(written)
                if match["iso"]
                else parsedate_to_datetime(written.replace(" -0000", " +0000"))
            )
        except ValueError:
            continue
        yield match.start(), match.end(), moment.replace(microsecond=0)
