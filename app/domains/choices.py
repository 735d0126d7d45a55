"""How a domain is trained. Defaults are settled when a request arrives, and then kept until they are patched."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import Field
from sqlalchemy.orm import Session

from app.mappings.catalogue import live_word_counts
from app.store.domains import find_domain, get_domain, get_version
from models.artifacts.pack import Pack
from models.errors import InvalidInputError, quote
from models.schema.checks import Strict
from models.schema.labels import SlotCounts
from training.engines.registry import DEFAULT_ENGINE, TRAINERS
from training.mappings.cca import Catalogue
from training.mappings.clusters import nearest_source
from training.pipeline.dataset import Transfer

NEAREST = "nearest"


class Choices(Strict):
    engine: str | None = Field(None, json_schema_extra={"examples": list(TRAINERS)})
    transfer: Transfer | None = Field(None, description="How `hucrf` learns from its source.")
    source: str | None = Field(None, description="A domain to learn from, or `nearest` to choose among all.")
    encoder: str | None = Field(None, description="For `transformer`: `english` or `multilingual`.")

    def engine_after(self, kept: dict[str, Any]) -> str:
        implied = "hucrf" if self.transfer or self.source else "transformer" if self.encoder else None
        return self.engine or implied or kept.get("engine") or DEFAULT_ENGINE


@dataclass(frozen=True)
class Chooser:
    pack: Pack
    encoders: Collection[str]  # The first is the default.

    def settle(
        self, session: Session, name: str, kept: dict[str, Any], asked: Choices, counts: SlotCounts
    ) -> dict[str, Any]:
        """The choices for a domain's next version: those asked for, else those kept, else the defaults."""
        engine = asked.engine_after(kept)
        if engine not in TRAINERS:
            raise InvalidInputError("unknown_engine", f"{quote(engine)} is no engine. Use {', '.join(TRAINERS)}.")
        if engine != "hucrf" and (asked.transfer or asked.source):
            raise _invalid(f"`transfer` and `source` belong to `hucrf`, and the engine is `{engine}`. Leave them out.")
        if engine != "transformer" and asked.encoder:
            detail = f"`encoder` belongs to `transformer`, and the engine is `{engine}`. Leave it out."
            raise InvalidInputError("invalid_encoder", detail)
        if engine == "lstm" and not self.pack.digests:
            raise InvalidInputError("no_pack", "`lstm` needs a pack, and none is loaded. Use another engine.")
        choices = {"engine": engine, "transfer": None, "source": None, "encoder": None}
        if engine == "transformer":
            return choices | {"encoder": self._encoder(asked.encoder or kept.get("encoder"))}
        return choices | (self._transfer(session, name, kept, asked, counts) if engine == "hucrf" else {})

    def _encoder(self, name: str | None) -> str:
        if name is not None and name not in self.encoders:
            raise unknown_encoder(name, self.encoders)
        return name or next(iter(self.encoders))

    def _transfer(
        self, session: Session, name: str, kept: dict[str, Any], asked: Choices, counts: SlotCounts
    ) -> dict[str, Any]:
        transfer = asked.transfer or kept.get("transfer") or ("pretrain" if self.pack.counts else "none")
        if asked.source and transfer == "none":
            if asked.transfer:
                raise _invalid("`transfer` is `none`, so `source` would have no effect. Leave one of them out.")
            transfer = "pretrain"
        if transfer == "none":
            return {"transfer": transfer}
        needs_examples = transfer in ("union", "daume")
        builtin = {} if needs_examples else self.pack.counts
        if asked.source == NEAREST:
            source = _nearest(name, counts, {**builtin, **live_word_counts(session)})
        else:
            source = self._named(session, name, asked.source, kept.get("source")) or _nearest(name, counts, builtin)
        if needs_examples and source in self.pack.counts:
            raise _invalid(f"`{transfer}` needs the source's examples, which a pack lacks. Name a domain of your own.")
        return {"transfer": transfer, "source": source}

    def _named(self, session: Session, name: str, asked: str | None, kept: str | None) -> str | None:
        if asked == name:
            raise _invalid(f"{name} cannot be its own source. Name another domain.")
        if (source := asked or kept) is None or source in self.pack.counts:
            return source
        if not asked and ((domain := find_domain(session, source)) is None or domain.live_version is None):
            raise source_gone(name, source)
        return get_version(session, get_domain(session, source, builtin=self.pack.counts)).domain


def _nearest(name: str, counts: SlotCounts, candidates: Catalogue) -> str:
    if others := {other: slots for other, slots in candidates.items() if other != name and slots}:
        return nearest_source(counts, others)
    raise _invalid("No domain is at hand for this transfer; `union` and `daume` need one of your own. Name a `source`.")


def source_gone(name: str, source: str) -> InvalidInputError:
    detail = f"{source}, the source of {name}, is gone. Patch `source` to another domain, or `transfer` to `none`."
    return InvalidInputError("source_gone", detail)


def unknown_encoder(name: str, offered: Collection[str]) -> InvalidInputError:
    return InvalidInputError("unknown_encoder", f"{quote(name)} is no encoder on offer. Use {', '.join(offered)}.")


def _invalid(detail: str) -> InvalidInputError:
    return InvalidInputError("invalid_transfer", detail)
