"""The translator's guards and arithmetic, on functions written here in the subset."""

import ctypes
import gc
import weakref
from dataclasses import replace

import pytest

import gamedef
from gamedef.backends import llvm_module, native
from gamedef.backends.interpreter import Interpreter
from gamedef.backends.machine import Build
from gamedef.kernel.subset.constants import INTERNAL
from gamedef.kernel.subset.primitives import Fault
from tiny import tiny

SOURCE = """
def probe(S: State, out: Buffer, what: int, a: int, b: int) -> int:
    match what:
        case 0:
            return a // b
        case 1:
            return a % b
        case 2:
            return a >> b
        case 3:
            return S[WHERE + a]
        case 4:
            return out[a]
        case 5:
            return nth_card(bit(3) | bit(63) | bit(64) | bit(150), a)
        case 6:
            copy_cells(out, a, S, 0, b)
    return 0
"""


@pytest.fixture(scope="module", params=[True, False], ids=["this cpu", "without pdep"])
def machines(request):
    code = tiny(cards=[{"name": "blank", "copies": 150}]).engine.code
    code = replace(code, source=code.source + SOURCE)
    processor = native.this_processor()
    if not request.param:
        processor = processor._replace(features=processor.features.replace("+bmi2", "-bmi2"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(llvm_module.kernel_functions(), "probe", llvm_module.ParsedFunction(SOURCE, False))
        patch.setattr(native, "this_processor", lambda: processor)
        return Interpreter(code), native.Native(code, Build(("probe",)))


def probe(machine, *args):
    return machine.call("probe", machine.state(), machine.buffer(4), *args)


def test_arithmetic_is_pythons(machines):
    for machine in machines:
        for a in (-7, -6, 0, 7, 2**40):
            for b in (-2, -1, 3):
                assert (probe(machine, 0, a, b), probe(machine, 1, a, b)) == divmod(a, b)
        assert probe(machine, 2, -8, 1) == -4
        assert [probe(machine, 5, index, 0) for index in range(4)] == [3, 63, 64, 150]


@pytest.mark.parametrize(
    "args",
    [
        (0, 1, 0),
        (0, -(2**63), -1),
        (2, 1, 64),
        (2, 1, -1),
        (3, 161, 0),
        (3, -1, 0),
        (4, 4, 0),
        (6, 2, 3),
        (6, 0, -1),
    ],
)
def test_every_division_shift_and_index_is_guarded(machines, args):
    with pytest.raises(Fault) as caught:
        probe(machines[1], *args)
    assert caught.value.code == INTERNAL


def test_arrays_of_the_wrong_shape_never_reach_native_code(machines):
    machine = machines[1]
    for state, out in ((machine.buffer(3), machine.buffer(4)), (machine.state(), (ctypes.c_int64 * 4)())):
        with pytest.raises(ctypes.ArgumentError):
            machine.call("probe", state, out, 4, 0, 0)


def test_compiled_games_can_be_collected():
    """In a cycle, it is the collector that frees LLVM's objects, in an order of its own."""
    game = tiny("native")
    game.itself = game
    gamedef.simulate(game, 1)
    gone = weakref.ref(game)
    del game
    gc.collect()
    assert gone() is None
