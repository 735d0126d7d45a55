import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from slotsmith.models.arrays import unit_rows
from slotsmith.models.schema.labels import DomainLabel, slot_word_counts
from slotsmith.training.mappings import cca
from slotsmith.training.mappings.cca import PAPER, WEIGHTED, Cca, embed
from slotsmith.training.mappings.clusters import Clusters
from slotsmith.training.mappings.space import LabelSpace
from tests.samples import HOTELS, TRIPS, parsed

FOOD = ["a table for [two](party) [tomorrow](day)", "[thai](cuisine) food on [Friday](day)", "[pizza](cuisine)"]
CATALOGUE = {
    name: slot_word_counts(parsed(lines)) for name, lines in [("trips", TRIPS), ("hotels", HOTELS), ("food", FOOD)]
}


def random_catalogue():
    rng = np.random.default_rng(0)
    counts = rng.poisson(0.4, (30, 80)) + np.eye(30, 80, dtype=int)
    counts = counts[:, counts.any(axis=0)]
    slots = {f"s{row}": {f"w{w}": int(n) for w, n in enumerate(line) if n} for row, line in enumerate(counts)}
    return {"all": slots}, counts


def dense_cosines(counts, rank, power):
    left, values, _ = np.linalg.svd(counts / np.sqrt(np.outer(counts.sum(1), counts.sum(0))))
    vectors = left[:, :rank] * values[:rank] ** power
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors @ vectors.T


@pytest.mark.parametrize(("form", "rank"), [(PAPER, 9), (WEIGHTED, 30)])
def test_embeddings_equal_a_dense_svd(form, rank):
    catalogue, counts = random_catalogue()
    vectors = embed(catalogue, form).vectors
    np.testing.assert_allclose(vectors @ vectors.T, dense_cosines(counts, rank, form.power), atol=1e-5)


def test_a_capped_basis_equals_a_cut_dense_svd(monkeypatch):
    monkeypatch.setattr(cca, "CAPPED_RANK", 12)
    catalogue, counts = random_catalogue()
    vectors = Cca(catalogue, capped=True).embed(catalogue).vectors
    np.testing.assert_allclose(vectors @ vectors.T, dense_cosines(counts, 12, 3), atol=1e-4)


def test_a_large_catalogue_is_embedded_by_a_sample_of_its_domains(monkeypatch):
    monkeypatch.setattr(cca, "EXACT_LABELS", 60)
    many = {f"{name}{copy}": slots for name, slots in CATALOGUE.items() for copy in range(30)}
    sample = cca.sample_of({name: len(slots) for name, slots in many.items()})
    assert 55 < sum(len(many[name]) for name in sample) <= 60
    outside = next(name for name in many if name.startswith("food") and name not in sample)
    assert embed(many).slot_map(outside, "hotels0") == {"party": "guests", "day": "check_in"}


def test_nearest_slots_and_no_match():
    space = embed(CATALOGUE)
    assert space.slot_map("trips", "hotels") == {
        "origin": "city",
        "destination": "city",
        "when": "check_in",
        "travellers": "guests",
    }
    assert space.slot_map("food", "hotels") == {"party": "guests", "day": "check_in"}


def test_one_to_one_uses_a_target_once():
    targets = [match.target for match in embed(CATALOGUE).match("trips", "hotels", one_to_one=True)]
    assert targets.count(None) == 1 and len(set(targets)) == 4


@pytest.mark.parametrize("sizes", [(3, 6), (6, 3), (5, 5)])
def test_one_to_one_has_the_highest_sum_of_similarities(sizes):
    rng = np.random.default_rng(0)
    labels = [DomainLabel(domain, str(slot)) for domain, size in zip("ab", sizes, strict=True) for slot in range(size)]
    space = LabelSpace(labels, unit_rows(rng.random((len(labels), 4))), np.ones(len(labels)), 0.0)
    similarities = space.similarities(space.rows["a"], space.rows["b"])
    total = sum(match.similarity for match in space.match("a", "b", one_to_one=True) if match.target is not None)
    assert total == pytest.approx(similarities[linear_sum_assignment(similarities, maximize=True)].sum())


def test_slots_without_a_shared_word_never_match():
    space = embed({name: {slot: {name + slot: 3} for slot in "abc"} for name in "xy"})
    assert space.slot_map("x", "y") == {}


def test_a_new_domain_is_projected_onto_an_old_basis():
    basis = Cca({name: CATALOGUE[name] for name in ("trips", "hotels")})
    assert basis.embed(CATALOGUE).slot_map("food", "trips") == {"party": "travellers", "day": "when"}


def test_clusters_and_nearest_domains():
    clusters = Clusters(embed(CATALOGUE))
    groups = [{label.slot for label in labels} for labels in clusters.members.values()]
    assert {"origin", "destination", "city"} in groups and {"when", "check_in", "day"} in groups
    assert {"cuisine"} in groups
    assert [name for name, _ in clusters.nearest_domains("trips", CATALOGUE)] == ["hotels", "food"]
