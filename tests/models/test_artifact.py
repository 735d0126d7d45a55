import numpy as np
import pytest

from models.artifacts.artifact import FORMAT, Artifact, digest_of
from models.crf.hints import hints_for
from models.crf.hucrf import FEATURE_SETS
from models.engines import load_tagger
from models.errors import UnusableArtifactError
from models.text.features import attributes_of
from models.text.tokens import tokenize
from tests.samples import TRIPS, parsed
from training.engines.registry import train
from training.pipeline.dataset import Lesson


def test_a_flipped_byte_is_refused_by_name():
    data = Artifact({}, {"weights": np.arange(9)}).to_bytes()
    assert Artifact.from_bytes(data, digest_of(data), "It").arrays["weights"].tolist() == list(range(9))
    with pytest.raises(UnusableArtifactError, match="Version 3 is damaged"):
        Artifact.from_bytes(data[:-1] + b"x", digest_of(data), "Version 3")


def test_a_later_format_is_refused():
    data = Artifact({"format": FORMAT + 1}, {}).to_bytes()
    with pytest.raises(UnusableArtifactError, match="Upgrade"):
        Artifact.from_bytes(data, digest_of(data), "It")


@pytest.mark.parametrize("later", [{"engine": "next"}, {"tokenizer": 99}, {"features": "rich-99"}])
def test_a_later_releases_engine_tokenizer_or_features_are_refused(later):
    artifact = train("hucrf", Lesson(parsed(TRIPS[:2])))
    assert load_tagger(artifact).tag("fly to Rome")
    with pytest.raises(UnusableArtifactError, match="Upgrade"):
        load_tagger(artifact | Artifact(later, {}))


def test_feature_keys_never_change():
    """Stored models are tables of these keys."""
    keys = FEATURE_SETS["rich-1"].keys(attributes_of(tokenize("Fly to São Paulo at 10, OK?")), hints_for(9, ["when"]))
    assert digest_of(keys.tobytes())[:16] == "82b5268a0ddc4339"
