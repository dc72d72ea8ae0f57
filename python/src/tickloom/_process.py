"""The Node process, and the messages on its pipes. docs/python.md describes them."""

import contextlib
import io
import os
import signal
import struct
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from gymnasium.error import ClosedEnvironmentError

HEADER = struct.Struct("<4sI")
REFUSED = b"DENY"
SECONDS_TO_EXIT = 2
LOG_LINES_KEPT = 20
LONGEST_LOG_LINE = 4096


class NodeError(RuntimeError):
    """Node could not start, or it ended. The message has the last things that it said."""


class NodeProcess:
    """Answers one request at a time. It ends when closed or collected, or with Python."""

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        try:
            # In a process group of its own, so that Ctrl-C is Python's to handle.
            self._child = subprocess.Popen(
                command, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe, process_group=0
            )
        except OSError as error:
            raise NodeError(f"{command[0]} cannot be started: {error.strerror}.") from error
        self._requests = cast(io.BufferedWriter, self._child.stdin)
        self._replies = cast(io.BufferedReader, self._child.stdout)
        self._log: deque[str] = deque(maxlen=LOG_LINES_KEPT)
        self._echo = threading.Thread(
            target=_echo_log, args=(self._child.stderr, self._log), daemon=True
        )
        self._echo.start()
        self._owner = os.getpid()
        self._end = weakref.finalize(self, _end, self._child, self._echo, self._owner)
        self._failure: str | None = None

    @property
    def pid(self) -> int:
        return self._child.pid

    def ask(self, request: bytes | None, body: bytes, reply: bytes) -> bytearray:
        """Sends a request, if any, and gives the body of the reply. A refusal is a ValueError."""
        self._demand_open()
        try:
            if request is not None:
                self._requests.write(HEADER.pack(request, len(body)) + body)
                self._requests.flush()
            tag, length = HEADER.unpack(self._read(HEADER.size))
            if tag not in (reply, REFUSED):
                raise self._fail(f"Node's standard output has {tag!r} in place of a reply")
            answer = self._read(length)
        except (EOFError, BrokenPipeError):
            self.close()
            raise self._fail(_ending_of(self._child.returncode)) from None
        except BaseException:
            # Half a message may be left in a pipe, so no later reply could be trusted.
            self._child.kill()
            self._fail("Node was closed, since a call to it was interrupted")
            raise
        if tag == REFUSED:
            raise ValueError(answer.decode())
        return answer

    def close(self) -> None:
        self._end()

    def _demand_open(self) -> None:
        if self._failure is not None:
            raise NodeError(self._failure)
        if not self._end.alive:
            raise ClosedEnvironmentError("This environment is closed.")
        if os.getpid() != self._owner:
            raise NodeError("This environment belongs to the parent process. Make a new one here.")

    def _read(self, length: int) -> bytearray:
        data = bytearray(length)
        if self._replies.readinto(data) < length:
            raise EOFError
        return data

    def _fail(self, summary: str) -> NodeError:
        self.close()
        if self._failure is None:
            log = "".join(self._log).rstrip()
            self._failure = f"{summary}. It said:\n{log}" if log else f"{summary}."
        return NodeError(self._failure)


def _ending_of(status: int) -> str:
    if status >= 0:
        return f"Node ended with status {status}"
    return f"Node was ended by signal {-status} ({signal.strsignal(-status)})"


def _echo_log(stream: io.BufferedReader, kept: deque[str]) -> None:
    """Through `sys.stderr`, so that a notebook shows what the game logs."""
    with io.TextIOWrapper(stream, encoding="utf-8", errors="replace") as lines:
        while line := lines.readline(LONGEST_LOG_LINE):
            kept.append(line)
            # Node would block on a full pipe if this thread gave up.
            with contextlib.suppress(OSError, ValueError, AttributeError):
                sys.stderr.write(line)


def _end(child: subprocess.Popen[bytes], echo: threading.Thread, owner: int) -> None:
    if os.getpid() != owner:
        return
    cast(io.BufferedReader, child.stdout).close()
    # The end of input is not enough, since a forked process may be holding the pipe open.
    with contextlib.suppress(OSError), cast(io.BufferedWriter, child.stdin) as requests:
        requests.write(HEADER.pack(b"QUIT", 0))
    try:
        child.wait(SECONDS_TO_EXIT)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
    if echo is not threading.current_thread():
        echo.join(SECONDS_TO_EXIT)
