"""Records, arrays and contexts on both back ends, and the rules that the whole kernel keeps."""

from __future__ import annotations

import ctypes
from dataclasses import replace
from types import FunctionType, ModuleType
from typing import Annotated

import pytest

from gamedef.backends import llvm_module
from gamedef.backends.interpreter import Interpreter
from gamedef.backends.machine import Build
from gamedef.backends.namespace import kernel_names, merged_names
from gamedef.backends.native import Native
from gamedef.backends.translator import translate
from gamedef.kernel.subset.constants import INTERNAL
from gamedef.kernel.subset.game_constants import PLAYERS
from gamedef.kernel.subset.lanes import Lanes
from gamedef.kernel.subset.primitives import Cards, Fault, State
from gamedef.kernel.subset.records import Array, Context, Record
from tiny import tiny


class Purse(Record):
    coins: int
    cards: Cards
    debts: Annotated[Array[int], PLAYERS]


class Day(Record):
    loans: int
    visits: int


class Bank(Record):
    day: Day
    rate: int
    own: Purse
    trend: Lanes
    purses: Array[Purse]


class Town(Context):
    game: State
    bank: Bank


SOURCE = """
def richer(one: Purse, other: Purse) -> Purse:
    return one if one.coins > other.coins else other


def pay(town: Town, purse: Purse, which: int, debtor: int) -> int:
    bank = town.bank
    bank.purses[which].debts[debtor] += bank.rate + town.game[TURN]
    richer(purse, bank.own).cards |= bit(150)
    bank.trend = plus(bank.trend, bank.trend)
    digits = 0
    for index in reversed(range(1, len(bank.purses))):
        digits = digits * 10 + bank.purses[index].coins
    clear(bank.day)
    return digits
"""


@pytest.fixture(scope="module")
def code():
    code = tiny(cards=[{"name": "blank", "copies": 150}]).engine.code
    with pytest.MonkeyPatch.context() as patch:
        for each in (Purse, Day, Bank, Town):
            patch.setitem(kernel_names(), each.__name__, each)
        for name, function in llvm_module._functions(SOURCE, False).items():
            patch.setitem(llvm_module.kernel_functions(), name, function)
        yield replace(code, source=code.source + SOURCE)


@pytest.fixture(scope="module")
def native(code):
    return Native(code, Build(("pay",)))


@pytest.fixture(params=["interpreter", "native"])
def machine(request, code):
    return request.getfixturevalue("native") if request.param == "native" else Interpreter(code)


def test_python_and_the_kernel_mean_the_same_cells(machine):
    bank = machine.record(Bank, 4)
    bank.rate, bank.own.coins, bank.trend = 7, 2, tuple(range(-16, 16))
    bank.day.loans = bank.day.visits = 5
    bank.purses.set_columns(coins=[1, 2, 3, 4], debts=[(0, 0, 0), (5, 5, 5), (1, 2, 3), (0, 0, 0)])
    assert machine.call("pay", Town(machine.state(), bank), bank.purses[3], 2, 1) == 432
    assert [purse.cards for purse in (bank.own, *bank.purses)] == [0, 0, 0, 0, 1 << 150]
    assert bank.purses.column("coins", range(4)) == [1, 2, 3, 4]
    assert (bank.day.loans, bank.day.visits, bank.rate) == (0, 0, 7)
    assert list(bank.purses.column("debts", range(1, 3))) == [(5, 5, 5), (1, 9, 3)]
    assert bank.trend == tuple(range(-32, 32, 2))


@pytest.mark.parametrize("which, debtor", [(4, 0), (-1, 0), (0, 3), (0, -1)])
def test_an_index_is_checked_against_its_own_array(native, which, debtor):
    bank = native.record(Bank, 4)
    with pytest.raises(Fault) as caught:
        native.call("pay", Town(native.state(), bank), bank.own, which, debtor)
    assert caught.value.code == INTERNAL


def test_only_records_of_the_right_type_reach_native_code(native, code):
    bank, state = native.record(Bank, 4), native.state()
    for town, purse in (
        (Town(state, bank), bank),
        (Town(state, bank.own), bank.own),
        (Town(native.buffer(3), bank), bank.own),
        (Town(state, bank), Interpreter(code).record(Purse)),
    ):
        with pytest.raises(ctypes.ArgumentError):
            native.call("pay", town, purse, 0, 0)


@pytest.mark.parametrize("line", ["richer(bank, bank.own)", "bank.own = bank.purses[0]", "clear(bank.own)"])
def test_the_translator_refuses_a_record_of_the_wrong_type(code, line):
    wrong = replace(code, source=f"{code.source}\ndef wrong(bank: Bank) -> None:\n    {line}\n")
    with pytest.raises(TypeError):
        translate(wrong, Build(("wrong",)), has_pdep=False)


@pytest.mark.parametrize("source", ["LIMIT = {}", "def limit(): return {}", "class Limit: size = {}"])
def test_one_name_with_two_meanings_is_an_error(source):
    modules = [ModuleType("one"), ModuleType("other")]
    for number, module in enumerate(modules):
        exec(source.format(number), vars(module))
    with pytest.raises(NameError, match="(?i)`limit` means one thing in one and another in other"):
        merged_names(modules)


def test_no_kernel_function_has_more_than_seven_parameters():
    counts = {
        name: each.__code__.co_argcount
        for name, each in kernel_names().items()
        if isinstance(each, FunctionType) and each.__module__.startswith("gamedef.kernel.")
    }
    assert {"train", "run_strategy", "copy_cells"} <= counts.keys()
    assert [name for name, count in counts.items() if count > 7] == []
