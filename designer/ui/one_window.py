"""One window to a library. A later start hands its files to that window, and exits.

A lock file says who has the window, and a local socket takes the files. Both are in a folder of
the user's own on this computer. The library may be read-only, missing, or copied by a sync tool.
"""

import json
import os
import stat
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from PySide6.QtCore import QDir, QLockFile, QObject, Signal

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

_PATIENCE_SECONDS = 5.0
_PAUSE_SECONDS = 0.02
# After a crash, another program may get the number of the process that is named in the lock.
# Qt removes a lock of this age whatever it names, but never one whose maker still has it open.
_STALE_MS = 2000
# The path of a socket can have 103 bytes, and its name takes 17 of them.
_LONGEST_FOLDER = 86
_RECEIVED = b"ok\n"
# Wayland lets a window come forward only with the token that the desktop gave to the later start.
_TOKEN = "XDG_ACTIVATION_TOKEN"


class NoAnswerError(Exception):
    """Another start has the library's window, and does not answer."""


class OneWindow(QObject):
    # A later start wants the window. With its list of paths, which may be empty.
    wanted = Signal(object)

    def __init__(self, library: Path) -> None:
        super().__init__()
        self._server: QLocalServer | None = None
        self._lock: QLockFile | None = None
        self._address = ""
        if folder := _make_private_folder():
            place = folder / _name_library(library, folder)
            self._lock = QLockFile(f"{place}.lock")
            self._lock.setStaleLockTime(_STALE_MS)
            # Windows has named pipes, which are in no folder.
            self._address = f"style-designer-{place.name}" if os.name == "nt" else str(place)

    def claim(self, paths: Sequence[Path]) -> bool:
        """Return True if this start is to open the window, and False if another took the paths.

        Raises `NoAnswerError`.
        """
        deadline = time.monotonic() + _PATIENCE_SECONDS
        # The other may not be listening yet, or may be on its way out.
        while self._is_held_by_another():
            if self._hand_over(paths, deadline):
                return False
            if time.monotonic() > deadline:
                raise NoAnswerError
            time.sleep(_PAUSE_SECONDS)
        return True

    def listen(self) -> None:
        """Begin to answer later starts. It is apart from `claim`, since QtNetwork loads slowly."""
        if self._server or not (self._lock and self._lock.isLocked()):
            return
        try:
            from PySide6.QtNetwork import QLocalServer
        except ImportError:
            # A bare Linux may lack a library that it needs. The lock still holds.
            return
        # A crash leaves its socket behind.
        QLocalServer.removeServer(self._address)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._greet_callers)
        self._server.listen(self._address)

    def release(self) -> None:
        # The socket goes first, or it might by then be that of the next start.
        if self._server:
            self._server.close()
        if self._lock:
            self._lock.unlock()

    def _is_held_by_another(self) -> bool:
        """Where no lock can be made, as on a full disk, the window opens without one."""
        if self._lock is None or self._lock.tryLock(0):
            return False
        return self._lock.error() == QLockFile.LockError.LockFailedError

    def _hand_over(self, paths: Sequence[Path], deadline: float) -> bool:
        """Return whether the window said that it has them."""
        try:
            from PySide6.QtNetwork import QLocalSocket
        except ImportError:
            return False
        socket = QLocalSocket()
        socket.connectToServer(self._address)
        if not socket.waitForConnected(_count_ms_until(deadline)):
            return False
        _let_another_come_forward()
        # The window has a working folder of its own.
        names = [str(path.absolute()) for path in paths]
        request = {"files": names, "token": os.environ.get(_TOKEN, "")}
        socket.write(json.dumps(request).encode() + b"\n")
        while not socket.canReadLine():
            if not socket.waitForReadyRead(_count_ms_until(deadline)):
                return False
        return socket.readLine().data() == _RECEIVED

    def _greet_callers(self) -> None:
        assert self._server
        while self._server.hasPendingConnections():
            socket = self._server.nextPendingConnection()
            socket.readyRead.connect(partial(self._read_request, socket))
            socket.disconnected.connect(socket.deleteLater)
            self._read_request(socket)

    def _read_request(self, socket: "QLocalSocket") -> None:
        if not socket.canReadLine():
            return
        try:
            request = json.loads(bytes(socket.readLine().data()))
            paths = [Path(name) for name in request["files"]]
            if token := request.get("token"):
                os.environ[_TOKEN] = token
        except (ValueError, KeyError, TypeError):
            socket.disconnectFromServer()
            return
        socket.write(_RECEIVED)
        socket.flush()
        self.wanted.emit(paths)


def _make_private_folder() -> Path | None:
    """Return a folder that no other user can reach, if one can be had."""
    for parent in (os.environ.get("XDG_RUNTIME_DIR"), QDir.tempPath()):
        with suppress(OSError):
            if parent and (folder := _make_folder_in(Path(parent))):
                return folder
    return None


def _make_folder_in(parent: Path) -> Path | None:
    if sys.platform == "win32":
        # Each user has a temporary folder of their own.
        folder = parent / "style-designer"
        folder.mkdir(exist_ok=True)
        return folder
    folder = parent / f"style-designer-{os.getuid()}"
    if len(os.fsencode(folder)) > _LONGEST_FOLDER:
        return None
    with suppress(FileExistsError):
        folder.mkdir(mode=stat.S_IRWXU)
    status = folder.lstat()
    is_ours = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid()
    is_shared = status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    return folder if is_ours and not is_shared else None


def _name_library(library: Path, private_folder: Path) -> str:
    """Return one name for every spelling of the library's path, and another for each user."""
    spelling = os.path.realpath(library)
    if sys.platform in ("win32", "darwin"):
        spelling = spelling.casefold()
    place = os.fsencode(f"{os.path.realpath(private_folder)}\n{spelling}")
    return f"{crc32(place):016x}"


def _count_ms_until(deadline: float) -> int:
    return max(1, round(1000 * (deadline - time.monotonic())))


def _let_another_come_forward() -> None:
    """Windows lets a window take the focus only by leave of the program that was just started."""
    if sys.platform == "win32":
        import ctypes

        any_process = -1
        ctypes.windll.user32.AllowSetForegroundWindow(any_process)
