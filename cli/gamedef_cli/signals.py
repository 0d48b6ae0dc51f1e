"""Makes `kill`, and closing the window, stop a command as Ctrl-C does."""

from __future__ import annotations

import _thread
import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

INTERRUPTED = 130
"""The exit code."""
_CLOSE_EVENT = 2
"""Windows' events below this are Ctrl-C and Ctrl-Break, which Python hears by itself."""
_STANDARD_INPUT = -10


@contextmanager
def as_interrupts() -> Iterator[None]:
    with _handled(_interrupt, "SIGTERM", "SIGHUP"), _hearing_the_console_close():
        yield


@contextmanager
def _hearing_the_console_close() -> Iterator[None]:
    """Windows sends no signal. It calls a handler on a new thread, and ends the process when that returns."""
    if sys.platform != "win32":
        yield
        return
    kernel, done = ctypes.windll.kernel32, threading.Event()

    def closing(event: int) -> bool:
        if event >= _CLOSE_EVENT:
            _thread.interrupt_main(signal.SIGTERM)
            kernel.CancelIoEx(ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_INPUT)), None)  # a waiting prompt
            done.wait()
        return event >= _CLOSE_EVENT

    kernel.SetConsoleCtrlHandler(handler := ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(closing), True)
    try:
        yield
    finally:
        done.set()
        kernel.SetConsoleCtrlHandler(handler, False)


def ignored() -> AbstractContextManager[None]:
    """For the last save, which a second Ctrl-C must not cut short."""
    return _handled(signal.SIG_IGN, "SIGINT", "SIGTERM", "SIGHUP")


def _interrupt(number: int, frame: object) -> None:
    if number != signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)  # both the terminal and the shell send a hang-up
    raise KeyboardInterrupt


@contextmanager
def _handled(handler: Any, *names: str) -> Iterator[None]:
    """A signal that is ignored already, as under `nohup`, stays so."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if is_main and hasattr(signal, name)]
    before = {n: signal.signal(n, handler) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
