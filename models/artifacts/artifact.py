"""The stored form of anything trained: a JSON manifest plus arrays, in one `.npz` without pickle."""

import io
import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.errors import UnusableArtifactError

FORMAT = 1

Arrays = dict[str, NDArray[Any]]


def as_array(data: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8)


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


@dataclass(frozen=True)
class Artifact:
    manifest: dict[str, Any]
    arrays: Arrays

    @property
    def loaded_size(self) -> int:
        """Half-precision arrays are widened for use."""
        return sum(array.nbytes * (2 if array.dtype == np.float16 else 1) for array in self.arrays.values())

    def __or__(self, other: "Artifact") -> "Artifact":
        return Artifact(self.manifest | other.manifest, self.arrays | other.arrays)

    def to_bytes(self) -> bytes:
        manifest = json.dumps({"format": FORMAT, **self.manifest}, sort_keys=True).encode()
        buffer = io.BytesIO()
        np.savez_compressed(buffer, allow_pickle=False, manifest=as_array(manifest), **self.arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, digest: str, name: str) -> "Artifact":
        """`name` says in an error whose artifact this is."""
        if digest_of(data) != digest:
            raise UnusableArtifactError("damaged_artifact", f"{name} is damaged: it fails its SHA-256 check.")
        arrays = dict(np.load(io.BytesIO(data), allow_pickle=False))
        manifest = json.loads(arrays.pop("manifest").tobytes())
        check_format(manifest["format"], FORMAT, name)
        return cls(manifest, arrays)


def check_format(found: int, supported: int, name: str) -> None:
    if found > supported:
        detail = f"{name} has format {found}, and this release reads up to {supported}. Upgrade Slotsmith."
        raise UnusableArtifactError("later_format", detail)
