"""Finds the best spans under rules that a chain of tags cannot hold, such as that a slot has one value.

The search is the forward-backward algorithm over a richer state: a tag, where its span began, and which slots have a
value so far. At each word it keeps the steps that could still be near the best path.
"""

from math import exp, log1p

import numpy as np

from slotsmith.models.arrays import Floats, Ints, compiled
from slotsmith.models.crf.chain import IMPOSSIBLE

# The columns of a slot's rules. Each is added to a path's score: for the slot's first value, for each further one, for
# a value that has no bonus of its own, and for each unit of the bonds that a value breaks.
FIRST, FURTHER, UNMATCHED, CUT = range(4)
_STEPS = 64  # So many are kept at each word.
_WIDTH = 10.0  # A step that is more units behind the best is dropped.
_MOST_COUNTED = 63  # A state remembers so many slots.
# A row of each table describes a state in its first columns, and a step between two states in the others.
_TAG, _START, _FILLED, _WORD, _BACK, _SOURCE, _TARGET = range(7)
_BEST, _MASS, _CHANCE, _STEP_MASS = range(4)
_ANY, _ANEW = range(2)  # The look ahead has the most that any path adds, and the most where the next word starts anew.


def search(
    scores: Floats, transitions: Floats, rules: Floats, bonuses: Floats, bonds: Floats, unit: float, temperature: float
) -> tuple[list[list[float]], float]:
    """Returns the best path's spans as (first word, last word, slot, probability), and the path's own probability.

    `bonuses` has rows of (first word, last word, slot, bonus), sorted by their last word. `bonds` says how firmly each
    word holds to the one before it, and has one more for the end. Rules and bonuses count in units.
    """
    length, count = scores.shape
    ahead, openers = np.zeros((length + 1, 2, count)), np.empty(len(rules) + 1, np.int64)
    links, masses = np.empty((_STEPS * (length + 2), 7), np.int64), np.empty((_STEPS * (length + 2), 4))
    spans = np.zeros((length + 1, 4))
    options = _look_ahead(scores, transitions, rules, bonuses, bonds, unit, openers, ahead)
    end, steps = _forward(
        scores, transitions, rules, bonuses, bonds, unit, temperature, openers[:options], ahead, links, masses
    )
    first, probability = _backward(links, masses, end, steps, temperature, spans)
    return spans[first:].tolist(), probability


@compiled
def _look_ahead(
    scores: Floats,
    transitions: Floats,
    rules: Floats,
    bonuses: Floats,
    bonds: Floats,
    unit: float,
    openers: Ints,
    ahead: Floats,
) -> int:
    """Gives each word and tag the most that the later words could add, were each value its slot's first.

    It also lists `O` and the `B-` tag of each slot that takes part, and returns how many those are.
    """
    openers[0], options, row = 0, 1, len(bonuses)
    for slot in range(len(rules)):
        if rules[slot, FIRST] > IMPOSSIBLE / 2:
            openers[options], options = 2 * slot + 1, options + 1
    opening = np.empty(scores.shape[1], np.float32)
    opening[:] = IMPOSSIBLE
    for t in range(len(scores), 0, -1):
        while row and bonuses[row - 1, 1] >= t - 1:
            row -= 1
        for option in range(options if t < len(scores) else 0):
            tag = openers[option]
            rule = rules[tag >> 1, FIRST] + rules[tag >> 1, CUT] * bonds[t] if tag else 0.0
            opening[tag] = scores[t, tag] + ahead[t, _ANY, tag] + unit * rule - ahead[t, _ANY, 0]
        for own in range(options):
            begin, closing, at = openers[own], 0.0, row
            if begin:
                closing = rules[begin >> 1, UNMATCHED]
                while at < len(bonuses) and bonuses[at, 1] == t - 1:
                    if bonuses[at, 2] == begin >> 1 and bonuses[at, 3] > closing:
                        closing = bonuses[at, 3]
                    at += 1
                closing = unit * (closing + rules[begin >> 1, CUT] * bonds[t])
            for before in range(begin, begin + 2 if begin else 1):
                anew, going_on = 0.0, IMPOSSIBLE
                if t < len(scores):
                    anew = _highest_sum(transitions[before], opening) + ahead[t, _ANY, 0]
                    if begin:
                        going_on = transitions[before, begin + 1] + scores[t, begin + 1] + ahead[t, _ANY, begin + 1]
                ahead[t - 1, _ANEW, before] = anew
                ahead[t - 1, _ANY, before] = closing + anew if closing + anew > going_on else going_on
    return options


@compiled
def _highest_sum(first: Floats, second: Floats) -> float:
    top = first[0] + second[0]
    for at in range(len(first)):
        total = first[at] + second[at]
        top = total if total > top else top
    return float(top)


@compiled
def _forward(
    scores: Floats,
    transitions: Floats,
    rules: Floats,
    bonuses: Floats,
    bonds: Floats,
    unit: float,
    temperature: float,
    openers: Ints,
    ahead: Floats,
    links: Ints,
    masses: Floats,
) -> tuple[int, int]:
    """Fills the tables. A last step, past the text, leads to one state. It returns that, and the number of steps."""
    (length, count), going_on = scores.shape, len(openers)
    bits, totals = np.zeros(count, np.int64), np.empty(_STEPS * (going_on + 1))
    sources, tags = np.empty(len(totals), np.int64), np.empty(len(totals), np.int64)
    links[0, _TAG] = links[0, _START] = links[0, _FILLED] = 0
    masses[0, _BEST] = masses[0, _MASS] = masses[0, _CHANCE] = 0.0
    first, after, steps, counted, row = 0, 1, 0, 0, 0
    for t in range(length + 1):
        while row < len(bonuses) and bonuses[row, 1] < t - 1:
            row += 1
        top, width, offered = IMPOSSIBLE, _WIDTH * unit, 0
        for state in range(first, after):
            before, closing, is_matched, at = links[state, _TAG], 0.0, False, row
            if before:
                slot = (before - 1) >> 1
                while at < len(bonuses) and bonuses[at, 1] == t - 1:
                    if bonuses[at, 0] == links[state, _START] and bonuses[at, 2] == slot:
                        closing, is_matched = closing + bonuses[at, 3], True
                    at += 1
                closing = unit * ((closing if is_matched else rules[slot, UNMATCHED]) + rules[slot, CUT] * bonds[t])
            # Most states can only go on with their span.
            may_close = not t or masses[state, _BEST] + closing + ahead[t - 1, _ANEW, before] >= top - width
            for option in range(0 if may_close else going_on, 1 if t == length else going_on + (before > 0)):
                tag = openers[option] if option < going_on else before + (before & 1)
                total = masses[state, _BEST] + ahead[t, _ANY, tag] + (closing if option < going_on else 0.0)
                if t < length:
                    total += transitions[before if t else count, tag] + scores[t, tag]
                if tag & 1:
                    rule = FURTHER if links[state, _FILLED] & bits[tag] else FIRST
                    total += unit * (rules[tag >> 1, rule] + rules[tag >> 1, CUT] * bonds[t])
                sources[offered], tags[offered], totals[offered] = state, tag, total
                offered += total >= top - width
                top = total if total > top else top
        while offered > _STEPS and width > 1e-3 * unit:
            kept = 0
            for offer in range(offered):
                kept += totals[offer] >= top - width
            if kept <= _STEPS:
                break
            width *= 0.8
        end, most = after, steps + _STEPS
        for offer in range(offered):
            if totals[offer] < top - width or steps == most:
                continue
            state, tag = sources[offer], tags[offer]
            start = 0 if tag == 0 else t if tag & 1 else links[state, _START]
            is_counted = tag & 1 == 1 and rules[tag >> 1, FIRST] != rules[tag >> 1, FURTHER]
            if is_counted and not bits[tag] and counted < _MOST_COUNTED:
                bits[tag], counted = 1 << counted, counted + 1
            filled, at = links[state, _FILLED] | bits[tag] if t < length else 0, after
            while at < end and (links[at, _TAG] != tag or links[at, _START] != start or links[at, _FILLED] != filled):
                at += 1
            total = totals[offer] - ahead[t, _ANY, tag]
            mass = masses[state, _MASS] + (total - masses[state, _BEST]) / temperature
            links[steps, _SOURCE], links[steps, _TARGET], masses[steps, _STEP_MASS], steps = state, at, mass, steps + 1
            if at == end:
                links[at, _TAG], links[at, _START], links[at, _FILLED], links[at, _WORD] = tag, start, filled, t
                masses[at, _BEST], masses[at, _MASS], masses[at, _CHANCE] = total, mass, 0
                links[at, _BACK], end = state, end + 1
                continue
            if total > masses[at, _BEST]:
                masses[at, _BEST], links[at, _BACK] = total, state
            high = mass if mass > masses[at, _MASS] else masses[at, _MASS]
            masses[at, _MASS] = high + log1p(exp(-abs(mass - masses[at, _MASS])))
        first, after = after, end
    return first, steps


@compiled
def _backward(
    links: Ints, masses: Floats, end: int, steps: int, temperature: float, spans: Floats
) -> tuple[int, float]:
    """Fills `spans` from its last row upwards. It returns the first row, and the best path's probability."""
    masses[end, _CHANCE], first, state, closes = 1.0, len(spans), end, False
    for step in range(steps - 1, -1, -1):
        source, target = links[step, _SOURCE], links[step, _TARGET]
        if state and links[target, _WORD] == links[state, _WORD]:  # This is the first step of another word.
            following, state = links[state, _TAG], links[state, _BACK]
            closes = links[state, _TAG] > 0 and (following == 0 or following % 2 == 1)
            if closes:
                first -= 1
                spans[first, 0], spans[first, 1] = links[state, _START], links[state, _WORD]
                spans[first, 2] = (links[state, _TAG] - 1) // 2
        chance, share = masses[target, _CHANCE], masses[step, _STEP_MASS] - masses[target, _MASS]
        if chance and share:
            chance *= exp(share)
        masses[source, _CHANCE] += chance
        is_same = links[source, _TAG] == links[state, _TAG] and links[source, _START] == links[state, _START]
        if closes and is_same and (links[target, _TAG] == 0 or links[target, _TAG] % 2 == 1):
            spans[first, 3] = spans[first, 3] + chance if spans[first, 3] + chance < 1 else 1.0
    return first, exp(-abs(masses[end, _BEST] / temperature - masses[end, _MASS]))
