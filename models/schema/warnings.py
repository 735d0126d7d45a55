"""Warnings, gathered while a file is read or written."""

from collections import Counter
from collections.abc import Sequence

from models.errors import quote
from models.schema.declarations import Declarations
from models.schema.examples import Example


class Warnings:
    """Warnings of one kind become one line, with a count and the first few places."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._places: dict[str, list[str]] = {}

    def add(self, message: str, where: str, count: int = 1) -> None:
        self._counts[message] += count
        if len(places := self._places.setdefault(message, [])) <= 5:
            places.append(where if len(places) < 5 else "…")

    def lines(self) -> list[str]:
        return [f"{message} ({count:,}): {'; '.join(self._places[message])}" for message, count in self._counts.items()]

    def no_place_for(self, examples: Sequence[Example], declarations: Declarations, *, intents: bool = False) -> None:
        """For a format that holds no expected slots, no declarations and, with `intents`, no intents."""
        for example in examples:
            if example.expected_slots:
                self.add("Expected slots, which this format cannot hold", quote(example.text))
            if intents and example.intent is not None:
                self.add("Intents, which this format cannot hold", quote(example.text))
        for slot in declarations:
            self.add("Slot declarations, which this format cannot hold", quote(slot))
