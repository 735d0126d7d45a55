"""The runtimes by engine name, and a tagger's way to and from its artifact."""

from collections.abc import Callable
from typing import Any

from models.artifacts.artifact import Artifact
from models.crf import head, hucrf
from models.crf.intents import Intents
from models.crf.utterance import Scorer, Trunk
from models.errors import UnusableArtifactError
from models.lists.lexicon import Lexicon
from models.tagger import Tagger
from models.text import tokens
from models.trunks.lstm import LstmTrunk
from models.trunks.transformer import TransformerTrunk

SCORERS: dict[str, Callable[[Artifact], Scorer]] = {
    "transformer": head.Head.from_artifact,
    "lstm": head.Head.from_artifact,
    "hucrf": hucrf.HucrfScorer.from_artifact,
}
TRUNKS: dict[str, Callable[[Artifact, str], Trunk]] = {"transformer": TransformerTrunk, "lstm": LstmTrunk}


def load_trunk(artifact: Artifact, digest: str) -> Trunk:
    return TRUNKS[artifact.manifest["engine"]](artifact, digest)


def load_tagger(artifact: Artifact, trunk: Trunk | None = None) -> Tagger:
    """`trunk` is the one whose digest the manifest names, if it names one."""
    manifest = artifact.manifest
    _check_known(manifest)
    assert manifest["trunk"] == (trunk and trunk.digest)
    return Tagger(
        SCORERS[manifest["engine"]](artifact),
        manifest["temperature"],
        trunk,
        Intents.from_artifact(artifact) if "intents" in manifest else None,
        Lexicon(artifact) if "lexicon" in manifest else None,
    )


def tagger_artifact(engine: str, tagger: Tagger) -> Artifact:
    trunk = tagger.trunk and tagger.trunk.digest
    manifest = {"engine": engine, "tokenizer": tokens.VERSION, "temperature": tagger.temperature, "trunk": trunk}
    artifact = Artifact(manifest, {}) | tagger.scorer.to_artifact()
    if tagger.intents:
        artifact |= tagger.intents.to_artifact()
    return artifact | tagger.lexicon.artifact if tagger.lexicon else artifact


def _check_known(manifest: dict[str, Any]) -> None:
    """During an upgrade, a new worker can publish what an old replica would misread."""
    for part, known in (
        ("engine", SCORERS),
        ("tokenizer", [tokens.VERSION]),
        ("features", head.FEATURE_SETS | hucrf.FEATURE_SETS),
    ):
        if manifest[part] not in known:
            detail = f"A later release trained this version, with the {part} {manifest[part]!r}. Upgrade Slotsmith."
            raise UnusableArtifactError("later_format", detail)
