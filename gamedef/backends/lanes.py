"""The native form of the primitives in `kernel/subset/lanes.py`, as LLVM vectors."""

from __future__ import annotations

from collections.abc import Callable

from gamedef.backends.blocks import LANES_TYPE, BlockWriter, Register
from gamedef.kernel.subset.lanes import HALF_PLACES, LANES, LEAK


def _all(number: int) -> Register:
    return Register("lanes", f"<{', '.join([f'i32 {number}'] * LANES)}>")


def _each(b: BlockWriter, operation: str, one: Register, other: Register) -> Register:
    return b.make("lanes", f"{operation} {b.typed(one)}, {other.text}")


def _rounded(b: BlockWriter, lanes: Register) -> Register:
    return _each(b, "ashr", _each(b, "add", lanes, _all(1 << HALF_PLACES - 1)), _all(HALF_PLACES))


def _spread(b: BlockWriter, number: Register) -> Register:
    narrow = b.make("none", f"trunc {b.typed(b.convert(number, 'int'))} to i32")
    first = b.make("lanes", f"insertelement {LANES_TYPE} poison, i32 {narrow.text}, i32 0")
    return b.make("lanes", f"shufflevector {b.typed(first)}, {LANES_TYPE} poison, {b.typed(_all(0))}")


def _scaled(b: BlockWriter, lanes: Register, factor: Register) -> Register:
    return _rounded(b, _each(b, "mul", _rounded(b, lanes), _spread(b, factor)))


def _halved(b: BlockWriter, lanes: Register, times: Register) -> Register:
    places = b.make("int", f"and {b.typed(b.convert(times, 'int'))}, 15")
    half, more = (_spread(b, b.make("int", f"{each} i64 1, {places.text}")) for each in ("shl", "add"))
    doubled = _each(b, "add", _each(b, "add", lanes, lanes), _each(b, "ashr", lanes, _all(31)))
    return _each(b, "ashr", _each(b, "add", doubled, half), more)


def _dot(b: BlockWriter, one: Register, other: Register) -> Register:
    products = _each(b, "mul", _rounded(b, one), _rounded(b, other))
    total = b.make("none", f"call i32 @llvm.vector.reduce.add.v{LANES}i32({b.typed(products)})")
    return b.make("int", f"sext i32 {total.text} to i64")


def _magnitude(b: BlockWriter, lanes: Register) -> Register:
    signs = _each(b, "ashr", lanes, _all(31))
    unsigned = _each(b, "sub", _each(b, "xor", lanes, signs), signs)
    wide = b.make("none", f"zext {b.typed(unsigned)} to <{LANES} x i64>")
    total = b.make("int", f"call i64 @llvm.vector.reduce.add.v{LANES}i64(<{LANES} x i64> {wide.text})")
    return b.make("int", f"udiv {b.typed(total)}, {LANES}")


def _gated(b: BlockWriter, gates: Register, lanes: Register) -> Register:
    is_open, leaked = _each(b, "icmp sgt", gates, _all(0)), _each(b, "ashr", lanes, _all(LEAK))
    return b.make("lanes", f"select <{LANES} x i1> {is_open.text}, {b.typed(lanes)}, {b.typed(leaked)}")


FUNCTIONS: dict[str, Callable[..., Register]] = {
    "no_lanes": lambda b: _all(0),
    "plus": lambda b, one, other: _each(b, "add", one, other),
    "minus": lambda b, one, other: _each(b, "sub", one, other),
    "multiplied": lambda b, lanes, number: _each(b, "mul", lanes, _spread(b, number)),
    "scaled": _scaled,
    "halved": _halved,
    "magnitude": _magnitude,
    "dot": _dot,
    "gated": _gated,
}
