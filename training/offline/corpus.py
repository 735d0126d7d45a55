"""The domains that a recipe names, read and checked before anything trains."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from models.errors import quote
from models.schema.collector import Reading
from models.schema.declarations import Declarations
from models.schema.examples import Example, slot_names
from models.schema.limits import UNLIMITED
from training.formats.paths import read_paths
from training.offline.corpora.massive import read_massive
from training.offline.corpora.sgd import read_sgd
from training.offline.recipe import CorpusEntry, Recipe

_NAME = re.compile(r"[A-Za-z0-9_.-]{1,56}")


@dataclass(frozen=True)
class Corpus:
    name: str
    examples: Sequence[Example]
    replies: Sequence[Example] = ()  # What the system said: good for a trunk, but nothing that users type.
    builtin: bool = True  # Otherwise it only teaches the trunks.
    declarations: Declarations = field(default_factory=dict)


def read_corpora(recipe: Recipe) -> tuple[list[Corpus], list[str]]:
    """The corpora, and the warnings about their files."""
    corpora: dict[str, Corpus] = {}
    warnings: list[str] = []
    for index, entry in enumerate(recipe.plan.corpus):
        for corpus in _served(recipe, index, entry, _read(recipe, index, entry, warnings)):
            if not _NAME.fullmatch(corpus.name) or corpus.name.lower() in corpora:
                detail = (
                    f"{quote(corpus.name)} is taken, or no name. Use up to 56 ASCII letters, digits, `_`, `.`, `-`."
                )
                raise recipe.fault(("corpus", index, "name"), detail)
            if not slot_names(corpus.examples):
                raise recipe.fault(("corpus", index, "path"), f"No example of {corpus.name} has a slot. Label some.")
            corpora[corpus.name.lower()] = corpus
    return list(corpora.values()), warnings


def _read(recipe: Recipe, index: int, entry: CorpusEntry, warnings: list[str]) -> list[Corpus]:
    paths = [recipe.resolve(path) for path in ([entry.path] if isinstance(entry.path, str) else entry.path)]
    if missing := [path for path in paths if not path.exists()]:
        detail = f"There is no {missing[0]}. Give a path from the recipe's folder, and set any variable in it."
        raise recipe.fault(("corpus", index, "path"), detail)
    if entry.format in ("massive", "sgd"):
        if entry.name or len(paths) != 1 or not paths[0].is_file():
            detail = f"A {entry.format} corpus is one file, and its domains have names. Rename them under `builtin`."
            raise recipe.fault(("corpus", index), detail)
        if found := (_massive if entry.format == "massive" else _sgd)(paths[0]):
            return found
        raise recipe.fault(("corpus", index, "path"), f"{paths[0]} has no `train` partition. Check the path.")
    if not entry.name:
        raise recipe.fault(("corpus", index), 'This corpus has no name. Add one, as in `name = "trips"`.')
    reading = read_paths(paths, entry.format, Reading(UNLIMITED)).for_training()
    warnings += reading.warnings.lines()
    return [Corpus(entry.name, reading.examples, declarations=reading.declarations)]


def _served(recipe: Recipe, index: int, entry: CorpusEntry, corpora: list[Corpus]) -> list[Corpus]:
    if entry.builtin is None:
        return corpora
    names = [corpus.name for corpus in corpora]
    if unknown := sorted(entry.builtin.keys() - names):
        detail = f"This corpus has no domain {quote(unknown[0])}. It has {', '.join(names)}."
        raise recipe.fault(("corpus", index, "builtin"), detail)
    return [replace(c, name=entry.builtin.get(c.name, c.name), builtin=c.name in entry.builtin) for c in corpora]


def _massive(path: Path) -> list[Corpus]:
    return [Corpus(name, examples) for name, examples in read_massive(path, "train").items()]


def _sgd(path: Path) -> list[Corpus]:
    return [
        Corpus(name, [turn.example for turn in turns if turn.by_user], [t.example for t in turns if not t.by_user])
        for name, turns in read_sgd(path, "train").items()
    ]
