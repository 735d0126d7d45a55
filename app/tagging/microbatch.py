"""Lets requests that arrive together share passes of a trunk."""

import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future

from slotsmith.models.arrays import Floats
from slotsmith.models.text.tokens import Tokens
from slotsmith.models.trunks.trunk import Trunk

_MOST_WORDS = 50  # A longer text would hold up those that share with it.
_MOST_TOGETHER = 32


class SharedTrunk:
    """Runs a text at once if a core is free. Texts that find none wait, and then go together."""

    def __init__(self, trunk: Trunk, cores: int) -> None:
        self.digest, self.manifest, self.prior, self.readout = trunk.digest, trunk.manifest, trunk.prior, trunk.readout
        self._trunk, self._free_cores = trunk, cores
        self._waiting: deque[tuple[Tokens, Future[Floats]]] = deque()
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)

    def vectors(self, sentences: Sequence[Tokens]) -> list[Floats]:
        if len(sentences) != 1 or len(sentences[0].words) > _MOST_WORDS:
            return self._trunk.vectors(sentences)
        with self._lock:
            is_alone = self._free_cores and not self._waiting
            self._free_cores -= bool(is_alone)
        if is_alone:
            try:
                return self._trunk.vectors(sentences)
            finally:
                self._free_core()
        own: Future[Floats] = Future()
        self._waiting.append((sentences[0], own))
        while taken := self._take_turn(own):
            try:
                for (_, future), vectors in zip(taken, self._trunk.vectors([each for each, _ in taken]), strict=True):
                    future.set_result(vectors)
            except Exception as error:
                for _, future in taken:
                    future.set_exception(error)
            self._free_core()
        return [own.result()]

    def _free_core(self) -> None:
        with self._lock:
            self._free_cores += 1
            self._changed.notify_all()

    def _take_turn(self, own: Future[Floats]) -> list[tuple[Tokens, Future[Floats]]]:
        """Waits for a core, and returns the texts that this thread must run.

        It returns none once any thread has taken its own.
        """
        with self._changed:
            self._changed.wait_for(lambda: self._free_cores or own.running() or own.done())
            if own.running() or own.done():
                return []
            self._free_cores -= 1
            taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST_TOGETHER))]
            for _, future in taken:
                future.set_running_or_notify_cancel()
            return taken
