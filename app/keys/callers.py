"""What a key stands for."""

from dataclasses import dataclass
from typing import TypeVar

from pydantic import ConfigDict, Field

from app.errors import ForbiddenError
from app.store.tables import Right
from models.artifacts.pack import PREFIX
from models.errors import quote
from models.schema.checks import Strict
from training.engines.choices import Choices

Chosen = TypeVar("Chosen", bound=Choices)


class Quotas(Strict):
    model_config = ConfigDict(frozen=True)

    domains: int | None = Field(None, ge=0, lt=2**31, description="Of the key's prefix.")
    examples: int | None = Field(None, ge=0, lt=2**31, description="In all of those domains together.")
    words_per_second: int | None = Field(None, ge=1, lt=2**31, description="Tagged in each serving process.")


@dataclass(frozen=True)
class Caller:
    key_id: str
    right: Right
    prefix: str = ""  # Empty for the operator's keys, which open every domain.
    quotas: Quotas = Quotas()  # noqa: RUF009

    @property
    def is_customer(self) -> bool:
        return bool(self.prefix)

    def opens(self, name: str | None) -> bool:
        return not name or name.startswith((self.prefix, PREFIX))

    def seen(self, choices: Chosen) -> Chosen:
        """Without a `source` that is another's, which the operator or an earlier release may have set."""
        return choices if self.opens(choices.source) else choices.model_copy(update={"source": None})

    def check_source(self, choices: Choices, learner: str) -> None:
        if not self.opens(choices.source):
            detail = f"{learner} learns from a domain that this key does not open. Train it again first."
            raise ForbiddenError("forbidden", detail)

    def check_opens(self, *names: str | None) -> None:
        """The refusal is the same whether or not the domain exists."""
        for name in names:
            if not self.opens(name):
                detail = f"This key opens only the domains whose names start with {quote(self.prefix)}"
                raise ForbiddenError("forbidden", f"{detail}, and {quote(name)} does not.")


OPERATOR, OPERATORS_APP = Caller("admin", "admin"), Caller("tag", "tag")
