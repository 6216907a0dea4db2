"""Times a program from outside, so that a bare window, the source and a build are timed alike."""

import os
import select
import subprocess
import time
from contextlib import contextmanager

from Xlib import X, display
from Xlib.protocol.event import ClientMessage

_PATIENCE = 60


@contextmanager
def own_display():
    """An X server with nothing else on it."""
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1366x768x24", "-noreset"]
    server = subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL)
    os.close(write)
    try:
        with os.fdopen(read) as pipe:
            yield f":{pipe.readline().strip()}"
    finally:
        server.terminate()
        server.wait()


def _next_event(connection, kind):
    while True:
        if (
            not connection.pending_events()
            and not select.select([connection], [], [], _PATIENCE)[0]
        ):
            raise TimeoutError("The program showed no window.")
        if connection.pending_events() and (event := connection.next_event()).type == kind:
            return event


def seconds_to_window(command):
    """Until the window is painted, and its event loop has then answered a ping."""
    connection = display.Display()
    connection.screen().root.change_attributes(
        event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask
    )
    protocols, ping = map(connection.intern_atom, ("WM_PROTOCOLS", "_NET_WM_PING"))
    start = time.perf_counter()
    process = subprocess.Popen(command)
    try:
        window = _next_event(connection, X.MapNotify).window
        message = ClientMessage(
            window=window, client_type=protocols, data=(32, [ping, 0, window.id, 0, 0])
        )
        painted = False
        while not painted:
            painted = any(window.get_image(100, 400, 16, 16, X.ZPixmap, 0xFFFFFF).data)
            window.send_event(message)
            connection.flush()
            _next_event(connection, X.ClientMessage)
        return time.perf_counter() - start
    finally:
        process.kill()
        process.wait()
        connection.close()
