"""Trains a game's networks in native code, and keeps them: in memory for the game, and in the cache."""

from __future__ import annotations

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast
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
MOST_KEPT = 64
"""A game's networks in memory. The cache has the older ones."""
BEST = 0
"""In place of a training's number: whichever wins the league."""
_COUNT_BYTES = 8

T = TypeVar("T")
Progress = Callable[[float], None]
"""It is given the part that is done."""


class Training(NamedTuple):
    length: float = 1
    number: int = 1
    """Trainings that differ only in this are alike but for their luck."""
    part: float = 1
    """Below 1, the network as it was when this much of the training was done."""


class Trained(NamedTuple):
    network: Any
    """Native cells."""
    games: int


@dataclass
class _Learned:
    rules: str
    """A fingerprint of all that a training depends on."""
    trained: dict[Training, Trained] = field(default_factory=dict)
    joined: tuple[tuple[Training, ...], Any] = ((), None)
    """The last networks that were wanted together, one after another."""
    paused: dict[Training, tuple[Any, Cells, SelfPlay]] = field(default_factory=dict)
    locks: dict[Training, threading.Lock] = field(default_factory=lambda: defaultdict(threading.Lock))


_learned: WeakKeyDictionary[Engine, _Learned] = WeakKeyDictionary()
_teachers: WeakKeyDictionary[Engine, Engine] = WeakKeyDictionary()
_NUMBERINGS = (
    "TRAIT_FIELD",
    "TRAIT_VALUE",
    "ZONE_ROLE",
    "ZONE_POOL",
    "FACT_ROLE",
    "ARGUMENT_SORT",
    "TERM_TAKES",
)
"""The tables of `lowering/describing/features.py` that give features their numbers, but for the cards' own."""


def in_threads(
    tasks: Sequence[Callable[[threading.Event, Progress], T]],
    jobs: int,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> list[T]:
    """Each task is given an event that tells it to give up, and a way to tell its progress."""
    done, given_up = [0.0] * len(tasks), threading.Event()

    def one(number: int) -> T:
        result = tasks[number](given_up, partial(done.__setitem__, number))
        done[number] = 1
        return result

    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(one, number) for number in range(len(tasks))]
            while wait(futures, timeout=0.1).not_done:
                if stop and stop.is_set():
                    raise CancelledError
                if progress:
                    progress(sum(done) / len(done))
        finally:
            given_up.set()
    return [future.result() for future in futures]


def learn(
    wanted: Sequence[tuple[Engine, Training]],
    jobs: int = 1,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> None:
    """Trains those that aren't known yet, a thread to each."""
    in_threads([partial(trained, *each) for each in dict.fromkeys(wanted)], jobs, progress, stop)


def networks(engine: Engine, trainings: tuple[Training, ...], stop: threading.Event) -> Cells:
    """One after another, trained now if they must be. Play only reads them, so threads share them."""
    parts = [trained(engine, each, stop).network for each in trainings]
    known, machine = _known(engine), engine.machine(LEARNERS)
    last, cells = known.joined if len(parts) > 1 else (trainings, parts[0])
    if last != trainings:
        cells = engine.native(LEARNERS).from_bytes(b"".join(map(bytes, parts)))
        known.joined = trainings, cells
    return cells if machine.name == "native" else machine.from_bytes(bytes(cells))


def with_networks_of(engine: Engine, teacher: Engine) -> Engine | None:
    """The engine with the teacher's networks for its own, unless a feature means something else there."""
    if not _number_alike(engine, teacher):
        return None
    pupil = Engine(engine.manifest, engine.code, engine.backend)
    _teachers[pupil] = teacher
    return pupil


def in_native_code(engine: Engine) -> Engine:
    """With the same networks and machine code, whatever its back end."""
    native = copy(engine)
    native.backend, _teachers[native] = "native", _teachers.get(engine, engine)
    return native


def key_of(engine: Engine, kind: str, *details: object) -> str:
    """For the cache, of something that depends only on these and on how the game is learned."""
    settings = [getattr(Hyperparameters, name) for name in Hyperparameters.__annotations__]
    return cache.key(kind, json.dumps([_known(engine).rules, WORK, DECISIONS, settings, *details]))


def work_used(engine: Engine, which: Training) -> float:
    """What a training needed, as a multiple of the usual work."""
    return engine.native(LEARNERS).array(Network, trained(engine, which).network)[0].work_used / UNIT


def trained(
    engine: Engine,
    which: Training,
    stop: threading.Event | None = None,
    progress: Progress = lambda part: None,
) -> Trained:
    engine, known = _teachers.get(engine, engine), _known(engine)
    with known.locks[which]:
        if (found := known.trained.get(which)) is None:
            key = key_of(engine, "network", float(which.length), which.number, float(which.part))
            if (data := cache.get(key)) is None:
                cache.put(key, data := _trained(engine, which, stop or threading.Event(), progress))
            network = engine.native(LEARNERS).from_bytes(data[_COUNT_BYTES:])
            known.trained[which] = found = Trained(network, int.from_bytes(data[:_COUNT_BYTES]))
            for old in list(known.trained)[:-MOST_KEPT]:
                known.trained.pop(old, None)
        return found


def give_up(engine: Engine, trainings: Sequence[Training]) -> None:
    """Frees the memory in which these unfinished trainings would have carried on."""
    for each in trainings:
        _known(engine).paused.pop(each._replace(part=1), None)


def _known(engine: Engine) -> _Learned:
    """A learner reads no strategy, so a game has the networks that it had before a pack brought some."""
    engine = _teachers.get(engine, engine)
    if engine not in _learned:
        plain = engine.without_strategy_packs() or engine
        texts = plain.manifest.texts
        is_alike = _number_alike(engine, plain) and engine.manifest.texts[: len(texts)] == texts
        _learned.setdefault(engine, _Learned((plain if is_alike else engine).fingerprint))
    return _learned[engine]


def _number_alike(engine: Engine, other: Engine) -> bool:
    """The cards may be shared out among the groups in any way, so long as each keeps its number."""

    def numberings(each: Engine) -> list[object]:
        constants, names = each.code.constants, (kind.name for kind in each.manifest.kinds)
        looks = cast("Sequence[int]", constants["KIND_LOOK"])
        return [set(zip(looks, names, strict=True)), *(constants[name] for name in _NUMBERINGS)]

    return numberings(engine) == numberings(other)


def _trained(engine: Engine, which: Training, stop: threading.Event, progress: Progress) -> bytes:
    """Even where the interpreter is to play, which would take hours over this."""
    if stop.is_set():
        raise CancelledError
    machine, paused, whole = engine.native(LEARNERS), _known(engine).paused, which._replace(part=1)
    resumed = paused.pop(whole, None) if which == whole else None
    network, cells, run = resumed or _begun(machine, which)
    # Even a brief training pauses often enough to be stopped near its `part`.
    effort = round(EFFORT * min(which.length, 1))
    while (part := machine.call("train", cells, run, effort)) < UNIT * which.part:
        if stop.is_set():
            raise CancelledError
        progress(part / UNIT / which.part)
    if which != whole:
        paused[whole] = network, cells, run
    return run.trainer.games_begun.to_bytes(_COUNT_BYTES) + bytes(network.cells)


def _begun(machine: Machine, which: Training) -> tuple[Any, Cells, SelfPlay]:
    network = machine.array(Network, 1)
    run = new_training(machine, which, network[0])
    machine.call("start_network", run.network, machine.buffer(LANE_CELLS), which.number)
    return network, machine.state(), run


def new_training(machine: Machine, which: Training, network: Network) -> SelfPlay:
    trainer = machine.record(Trainer)
    set_defaults(trainer.settings, Hyperparameters)
    trainer.seed = which.number
    trainer.usual_work, trainer.usual_decisions = round(WORK * which.length), round(DECISIONS * which.length)
    lookahead, picks = Lookahead(machine.state(), machine.state()), [-1] * machine.number("GROUPS")
    return SelfPlay(trainer, network, machine.record(Scratch), lookahead, machine.copy(picks))
