"""Other tools' offsets and nested labels, as our spans."""

from collections.abc import Iterable
from itertools import accumulate

from models.schema.checks import check_text
from models.schema.collector import Collector
from models.schema.examples import Span
from models.text.tokens import tokenize


def from_units(text: str, spans: Iterable[Span], encoding: str = "utf-16-le") -> list[Span]:
    """Offsets in an encoding's units, as code points. One that is not between characters becomes -1."""
    unit = len("a".encode(encoding))
    widths = (len(character.encode(encoding, "surrogatepass")) // unit for character in text)
    points = {units: point for point, units in enumerate(accumulate(widths, initial=0))}
    return [Span(points.get(span.start, -1), points.get(span.end, -1), span.slot) for span in spans]


def in_either_unit(text: str, spans: list[Span], collector: Collector) -> list[Span]:
    """For tools that may count in UTF-16, which differs after an emoji: the count that fits the words."""
    check_text(text, collector.limits.text_chars)
    if not spans or max(text, default="") <= "\uffff" or (converted := from_units(text, spans)) == spans:
        return spans
    bounds = tokenize(text).bounds
    starts, ends = {start for start, _ in bounds}, {end for _, end in bounds}
    as_points, as_units = (all(s.start in starts and s.end in ends for s in each) for each in (spans, converted))
    if as_units and not as_points:
        collector.warn("Offsets read as UTF-16 units, since only those fit the words", text)
        return converted
    if as_units == as_points:
        collector.warn("Offsets read as code points, though they may be UTF-16 units; check these", text)
    return spans


def leaves(text: str, spans: Iterable[Span], collector: Collector) -> tuple[Span, ...]:
    """Without the spans that hold another. Of two on the same words, the later is taken as the inner one."""
    kept: list[Span] = []
    for span in sorted(dict.fromkeys(spans), key=lambda span: (span.start, -span.end)):
        if kept and span.end <= kept[-1].end <= len(text) and kept[-1].start >= 0:
            collector.warn("Entities that hold others, left out for those inside", kept.pop().slot)
        kept.append(span)
    return tuple(kept)
