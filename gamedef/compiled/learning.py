"""Trains a game's networks in native code, and keeps them: in memory for the game, and in the cache."""

from __future__ import annotations

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from gamedef import cache
from gamedef.backends.machine import Build, Cells, Machine
from gamedef.compiled.engine import Engine
from gamedef.kernel.learning.hyperparameters import Hyperparameters
from gamedef.kernel.learning.lookahead_features import Lookahead
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.learning.self_play import SelfPlay
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.subset.lanes import LANE_CELLS, UNIT
from gamedef.kernel.subset.records import set_defaults

LEARNERS = Build(("think", "play_orders", "start_network", "train"), narrate=False, learn=True)
WORK = 1_300 * UNIT
DECISIONS = 1_600_000
"""These make a training of length 1; `kernel/learning/training_state.py` says how."""
EFFORT = 5 * UNIT
"""Native code can't be interrupted, so it comes back after this much work."""


class Training(NamedTuple):
    length: float = 1
    number: int = 1
    """Trainings that differ only in this are alike but for their luck."""


@dataclass
class _Learned:
    networks: dict[tuple[Training, ...], Any] = field(default_factory=dict)
    """Native, and one after another where there are several."""
    locks: dict[Training, threading.Lock] = field(default_factory=lambda: defaultdict(threading.Lock))


_learned: WeakKeyDictionary[Engine, _Learned] = WeakKeyDictionary()
_teachers: WeakKeyDictionary[Engine, Engine] = WeakKeyDictionary()
_NUMBERINGS = (
    "TRAIT_FIELD",
    "TRAIT_VALUE",
    "KIND_LOOK",
    "ZONE_ROLE",
    "ZONE_POOL",
    "FACT_ROLE",
    "ARGUMENT_SORT",
    "TERM_TAKES",
)
"""The tables of `lowering/describing/features.py` that give features their numbers."""


def learn(
    wanted: Sequence[tuple[Engine, Training]], jobs: int = 1, progress: Callable[[float], None] | None = None
) -> None:
    """Trains those that aren't known yet, a thread to each. `progress` is given the part that is done."""
    done, stop = dict.fromkeys(wanted, 0.0), threading.Event()

    def one(each: tuple[Engine, Training]) -> None:
        _network(*each, stop, lambda part: done.update({each: part}))
        done[each] = 1

    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(one, each) for each in done]
            while wait(futures, timeout=0.1).not_done:
                if progress:
                    progress(sum(done.values()) / len(done))
        finally:
            stop.set()
    for future in futures:
        future.result()


def networks(engine: Engine, trainings: tuple[Training, ...], stop: threading.Event) -> Cells:
    """One after another, trained now if they must be. Play only reads them, so threads share them."""
    engine = _teachers.get(engine, engine)
    parts = [_network(engine, each, stop, lambda part: None) for each in trainings]
    known, machine = _learned[engine].networks, engine.machine(LEARNERS)
    if trainings not in known:
        known[trainings] = engine.native(LEARNERS).from_bytes(b"".join(bytes(part) for part in parts))
    cells: Cells = known[trainings]
    return cells if machine.name == "native" else machine.from_bytes(bytes(known[trainings]))


def with_networks_of(engine: Engine, teacher: Engine) -> Engine | None:
    """The engine with the teacher's networks for its own, unless a feature means something else there."""
    if any(engine.code.constants[name] != teacher.code.constants[name] for name in _NUMBERINGS):
        return None
    pupil = Engine(engine.manifest, engine.code, engine.backend)
    _teachers[pupil] = teacher
    return pupil


def work_used(engine: Engine, which: Training) -> float:
    """What a training needed, as a multiple of the usual work."""
    cells = _network(engine, which, threading.Event(), lambda part: None)
    return engine.native(LEARNERS).array(Network, cells)[0].work_used / UNIT


def _network(
    engine: Engine, which: Training, stop: threading.Event, progress: Callable[[float], None]
) -> Any:
    known = _learned.setdefault(engine, _Learned())
    with known.locks[which]:
        if (which,) not in known.networks:
            key = cache.key(
                "network",
                json.dumps([engine.fingerprint, float(which.length), which.number, WORK, DECISIONS]),
            )
            if (data := cache.get(key)) is None:
                cache.put(key, data := _trained(engine, which, stop, progress))
            known.networks[which,] = engine.native(LEARNERS).from_bytes(data)
        return known.networks[which,]


def _trained(
    engine: Engine, which: Training, stop: threading.Event, progress: Callable[[float], None]
) -> bytes:
    """Even where the interpreter is to play, which would take hours over this."""
    if stop.is_set():
        raise CancelledError
    machine = engine.native(LEARNERS)
    trained = machine.array(Network, 1)
    run, cells = new_training(machine, which, trained[0]), machine.state()
    machine.call("start_network", run.network, machine.buffer(LANE_CELLS), which.number)
    while (part := machine.call("train", cells, run, EFFORT)) < UNIT:
        if stop.is_set():
            raise CancelledError
        progress(part / UNIT)
    return bytes(trained.cells)


def new_training(machine: Machine, which: Training, network: Network) -> SelfPlay:
    trainer = machine.record(Trainer)
    set_defaults(trainer.settings, Hyperparameters)
    trainer.seed = which.number
    trainer.usual_work, trainer.usual_decisions = round(WORK * which.length), round(DECISIONS * which.length)
    lookahead, picks = Lookahead(machine.state(), machine.state()), [-1] * machine.number("GROUPS")
    return SelfPlay(trainer, network, machine.record(Scratch), lookahead, machine.copy(picks))
