"""What a domain's examples add up to. It is kept with each edit, so that none has to read them all."""

from collections import Counter
from collections.abc import Iterable

from pydantic import BaseModel, Field

from models.schema.examples import Example
from models.text.tokens import word_count


class Tally(BaseModel):
    examples: int = 0
    words: int = 0
    slots: Counter[str] = Field(default_factory=Counter)
    intents: Counter[str] = Field(default_factory=Counter)

    def count(self, examples: Iterable[Example], times: int = 1) -> None:
        """With -1 `times`, takes them out."""
        for example in examples:
            self.examples += times
            self.words += times * word_count(example.text)
            for span in example.spans:
                self.slots[span.slot] += times
            if example.intent is not None:
                self.intents[example.intent] += times
        self.slots, self.intents = +self.slots, +self.intents
