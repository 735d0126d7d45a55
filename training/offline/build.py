"""Builds a pack from a recipe. Each stage keeps a checkpoint, named by all that it depends on."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random

from models.artifacts import pack
from models.artifacts.artifact import Artifact, digest_of
from models.crf.utterance import Trunk
from models.engines import load_trunk, tagger_artifact
from models.schema.examples import Example
from models.schema.labels import slot_word_counts
from models.tagger import Tagger
from training.engines.hucrf.trainer import FEATURE_SET, HUCRF, SCHEDULE
from training.engines.hucrf.transfer import Learner
from training.engines.registry import train
from training.engines.transformer.encoders import Bert, Encoder, load_bert
from training.engines.transformer.export import transformer_trunk
from training.mappings.blend import slot_vectors
from training.offline.adapter import train_adapter
from training.offline.corpus import Corpus
from training.offline.loop import Run
from training.offline.lstm import BiLstm, Sizes
from training.offline.lstm_export import lstm_trunk
from training.offline.lstm_trunk import train_lstm
from training.offline.recipe import Recipe
from training.offline.typing_styles import hurried
from training.offline.variety import Variety
from training.offline.word_classes import word_classes
from training.offline.word_table import WordTable
from training.pipeline.dataset import Lesson
from training.progress import Progress, reporting

Stage = Callable[[str], Progress]  # Announces a stage by name.


class Builder:
    def __init__(self, recipe: Recipe, corpora: Sequence[Corpus], encoders: Mapping[str, Encoder], out: Path) -> None:
        self._plan, self._corpora, self._out = recipe.plan, corpora, out
        self._served = {pack.PREFIX + corpus.name: corpus for corpus in corpora if corpus.builtin}
        self._data = digest_of(repr([(c.name, c.builtin, c.examples, c.replies) for c in corpora]).encode())
        lstm, adapter = self._plan.lstm, self._plan.adapter
        self._teacher = _base(recipe, ("lstm", "teacher"), lstm.teacher, encoders) if lstm.teacher else None
        self._base = _base(recipe, ("adapter", "encoder"), adapter.encoder, encoders) if adapter else None
        if self._teacher and lstm.word > self._teacher.config["hidden_size"]:
            raise recipe.fault(("lstm", "word"), "`word` is wider than the teacher's vectors. Make it smaller.")

    def build(self, stage: Stage) -> None:
        (self._out / "checkpoints").mkdir(parents=True, exist_ok=True)
        network = self._lstm(stage("LSTM"))
        lstm, classes = lstm_trunk(network), word_classes(network.vocabulary, network.word_vectors(), self._plan.seed)
        files = {pack.LSTM: lstm.to_bytes(), pack.CLASSES: classes.to_artifact().to_bytes()}
        labels = self._labels()
        if self._base and self._plan.adapter:
            run = self._run("adapter", self._plan.adapter, self._plan.adapter.steps, stage("adapter"))
            adapter = train_adapter(self._corpora, self._base, self._plan.adapter.rank, run)
            files[pack.ADAPTER] = adapter.to_bytes()
            labels |= self._vectors(load_trunk(transformer_trunk(self._base, adapter), ""))
        trunk, variety = load_trunk(lstm, digest_of(files[pack.LSTM])), Variety(self._corpora)
        for name, corpus in reporting(list(self._served.items()), stage("domains")):
            files |= self._domain(name, corpus, self._varied(corpus, variety), trunk)
        pack.write_pack(self._out, files | {pack.LABELS: labels.to_bytes()})

    def _lstm(self, progress: Progress) -> BiLstm:
        entry = self._plan.lstm
        sizes = Sizes(entry.word, entry.hidden, entry.projection, entry.spelling)
        run = self._run("lstm", entry, entry.steps, progress)
        table = WordTable(self._teacher) if self._teacher else None
        return train_lstm(self._corpora, sizes, table, run)

    def _labels(self) -> Artifact:
        counts = {name: slot_word_counts(corpus.examples) for name, corpus in self._served.items()}
        return Artifact({"counts": counts, "examples": {name: len(c.examples) for name, c in self._served.items()}}, {})

    def _vectors(self, trunk: Trunk) -> Artifact:
        rows = {name: slot_vectors(trunk, corpus.examples, {}).rows for name, corpus in self._served.items()}
        return Artifact({"encoder": trunk.manifest["encoder"]}, rows)

    def _varied(self, corpus: Corpus, variety: Variety) -> list[Example]:
        """Each example three times over, or a sample of that. At most a third of it has no slots."""
        rng = Random(f"{self._plan.seed} {corpus.name}")
        labelled = [example for example in corpus.examples if example.spans]
        slotless = [example for example in corpus.examples if not example.spans]
        pool = labelled + rng.sample(slotless, min(len(slotless), len(labelled) // 2))
        rng.shuffle(pool)
        one_of_each = {span.slot: example for example in labelled for span in example.spans}.values()
        chosen = (3 * pool)[: self._plan.sentences]
        return [*one_of_each, *(hurried(variety.varied(corpus.name, example, rng), rng) for example in chosen)]

    def _domain(self, name: str, corpus: Corpus, examples: Sequence[Example], trunk: Trunk) -> dict[str, bytes]:
        def head() -> Artifact:
            # Folds would hold out copies of what they train on, and so teach a wrong temperature.
            return train("lstm", Lesson(examples, declarations=corpus.declarations, trunk=trunk, calibrated=False))

        def hucrf() -> Artifact:
            learner = Learner(FEATURE_SET, SCHEDULE, self._plan.seed, most_features=self._plan.hucrf_features)
            return tagger_artifact("hucrf", Tagger(learner.fit_examples(examples), HUCRF.usual_temperature))

        files = {}
        for file, make, inputs in (
            (pack.head_file(name), head, (trunk.digest, corpus.declarations)),
            (pack.hucrf_file(name), hucrf, self._plan.hucrf_features),
        ):
            kept = self._checkpoint(file, (self._plan.sentences, inputs))
            if not kept.exists():
                kept.with_suffix(".partial").write_bytes(make().to_bytes())
                kept.with_suffix(".partial").replace(kept)
            files[file] = kept.read_bytes()
        return files

    def _run(self, name: str, settings: object, steps: int, progress: Progress) -> Run:
        return Run(steps, self._plan.seed, self._checkpoint(name, settings), progress)

    def _checkpoint(self, name: str, inputs: object) -> Path:
        return (
            self._out / "checkpoints" / f"{name}.{digest_of(repr((self._data, self._plan.seed, inputs)).encode())[:16]}"
        )


def _base(recipe: Recipe, key: tuple[str, str], name: str, encoders: Mapping[str, Encoder]) -> Bert:
    if name not in encoders and not recipe.resolve(name).is_dir():
        raise recipe.fault(key, f"{name!r} is no encoder. Name a folder, or one of {', '.join(encoders)}.")
    return load_bert(encoders.get(name) or Encoder(folder=recipe.resolve(name)))
