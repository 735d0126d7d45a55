"""How a domain is trained. Requests, the store and a domain's description all take their fields from here."""

from typing import Literal

from pydantic import Field

from models.schema.checks import Strict

Transfer = Literal["pretrain", "pretrain-hidden", "daume", "c2f", "union", "none"]


class Choices(Strict):
    engine: str | None = Field(None, description="`transformer`, `lstm` or `hucrf`.")
    transfer: Transfer | None = Field(None, description="How `hucrf` learns from its source.")
    source: str | None = Field(None, description="A domain to learn from, or `nearest` to choose among all.")
    encoder: str | None = Field(None, description="For `transformer`: `english`, `english-large` or `multilingual`.")
    timezone: str | None = Field(None, description="An IANA name, for requests that give none. By default UTC.")
    locale: str | None = Field(None, description="A tag such as `en-GB`, for requests that give none.")

    def given(self) -> dict[str, str]:
        """Only the choices, also of a request that has further fields."""
        return {name: value for name in Choices.model_fields if (value := getattr(self, name))}
