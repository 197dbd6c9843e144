"""Turn Ctrl-C into the engine's own way of cancelling a query."""

import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_STOP = 0  # No signal has this number.
_SECONDS_BETWEEN_TRIES = 0.5


@contextmanager
def cancel_on_interrupt(cancel: Callable[[], object]) -> Iterator[None]:
    """On Ctrl-C, call `cancel` from another thread, let the block end, and only then raise KeyboardInterrupt.

    Left alone, a driver either waits in C and never sees the signal, or is torn out of a read and drops the user's
    connection while the server works on. A second Ctrl-C stops waiting for the server.
    """
    previous_handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(previous_handler):
        yield
        return

    interrupted, finished = threading.Event(), threading.Event()

    def defer(number: int, frame: object) -> None:
        signal.signal(signal.SIGINT, previous_handler)
        interrupted.set()

    def watch() -> None:
        while (number := reader.recv(1)[0]) != _STOP:
            if number == signal.SIGINT:
                # A cancel that arrives before the query has started is lost, so repeat it.
                while not finished.is_set():
                    with suppress(Exception):
                        cancel()
                    finished.wait(_SECONDS_BETWEEN_TRIES)
            elif previous_wakeup != -1:
                with suppress(OSError):
                    os.write(previous_wakeup, bytes([number]))  # An event loop is waiting for its own signals.

    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        previous_wakeup = signal.set_wakeup_fd(writer.fileno())
        signal.signal(signal.SIGINT, defer)
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            signal.signal(signal.SIGINT, previous_handler)
            signal.set_wakeup_fd(previous_wakeup)
            writer.send(bytes([_STOP]))
            watcher.join()
            if interrupted.is_set():
                previous_handler(signal.SIGINT, None)
                raise KeyboardInterrupt from None
