"""New names for slots and intents, everywhere at once. A name that is in use merges the two."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from models.schema.declarations import Declaration, Declarations, entity_of
from models.schema.examples import Example


@dataclass(frozen=True)
class Renaming:
    slots: Mapping[str, str]
    intents: Mapping[str, str]

    def with_roles(self, declarations: Declarations) -> "Renaming":
        """Renaming `city` renames `city.origin` too, where that has the role `origin`."""
        entities = {slot: entity_of(slot, each.role) for slot, each in declarations.items() if each.role}
        carried = {
            slot: self.slots[entity] + slot.removeprefix(entity)
            for slot, entity in entities.items()
            if entity in self.slots
        }
        return Renaming({**carried, **self.slots}, self.intents)

    def example(self, example: Example) -> Example:
        return Example(
            example.text,
            tuple(span._replace(slot=self.slots.get(span.slot, span.slot)) for span in example.spans),
            tuple(sorted({self.slots.get(slot, slot) for slot in example.expected_slots})),
            example.intent and self.intents.get(example.intent, example.intent),
        )

    def declarations(self, declarations: Declarations) -> dict[str, Declaration]:
        """Where two differ, the slot that keeps its name keeps its type and description."""
        renamed: dict[str, Declaration] = {}
        for slot, declaration in sorted(declarations.items(), key=lambda pair: pair[0] not in self.slots):
            name = self.slots.get(slot, slot)
            if declaration.role and not name.endswith(f".{declaration.role}"):
                entity, _, role = name.rpartition(".")
                declaration = replace(declaration, role=role if entity and role else None)
            renamed[name] = renamed.get(name, Declaration()).merged(declaration)
        return renamed
