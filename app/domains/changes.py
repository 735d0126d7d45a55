"""What a request asks of a domain, and what the domain holds afterwards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from app.errors import NotFoundError
from app.store.datasets import StoredDataset
from models.errors import quote
from models.schema.dataset import Dataset
from models.schema.declarations import Declaration, Declarations
from training.engines.choices import Choices

Mode = Literal["add", "replace"]
Part = Literal["examples", "unlabelled"]


@dataclass(frozen=True)
class Change:
    added: Dataset = field(default_factory=Dataset)  # Merged into the domain's.
    replaces: Collection[Part] = ()  # The domain's own are dropped first.
    undeclare: Collection[str] = ()  # These slots lose their old declarations first.
    remove: Sequence[int] = ()
    choices: Choices = field(default_factory=Choices)
    publish: bool = True
    warnings: Sequence[str] = ()
    report: dict[str, Any] | None = None

    def idle_removals(self, declarations: Declarations) -> list[str]:
        """Warns of each `null` that removes nothing, which may be a typo."""
        idle = [slot for slot in self.undeclare if slot not in declarations and slot not in self.added.declarations]
        return [f"{quote(slot)} had no declaration to remove." for slot in idle]

    def applied(self, name: str, stored: StoredDataset) -> Dataset:
        old, removed = stored.dataset, set(self.remove)
        if unknown := sorted(removed - set(stored.ids)):
            detail = f"{name} has no example {quote(unknown)}. Ids are listed at /domains/{name}/examples."
            raise NotFoundError("example_not_found", detail)
        kept = [example for number, example in zip(stored.ids, old.examples, strict=True) if number not in removed]
        examples = [*([] if "examples" in self.replaces else kept), *self.added.examples]
        texts = [*([] if "unlabelled" in self.replaces else old.unlabelled), *self.added.unlabelled]
        declared = {slot: each for slot, each in old.declarations.items() if slot not in self.undeclare}
        for slot, each in self.added.declarations.items():
            declared[slot] = declared.get(slot, Declaration()).merged(each)
        return Dataset(list({each.key: each for each in examples}.values()), declared, list(dict.fromkeys(texts)))
