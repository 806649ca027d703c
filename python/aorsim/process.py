"""The child process that runs the scenario, and the lines of JSON that go to and fro."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

File = str | os.PathLike[str]
Row = tuple[int, str, list[float], float, bool, bool]
"""A learner's id, type, observation and reward, and whether it is terminated and truncated."""

# JavaScript holds whole numbers exactly below this.
_SEEDS = 2**53
_TABLE = b'{"bytes":'


class Control(TypedDict):
    """One name of a learner's `act`."""

    name: str
    isChoice: bool
    min: float
    max: float


class ScenarioError(RuntimeError):
    """The scenario could not be compiled, or its run failed. The message names the line of the XML."""

    def __init__(self, message: str, diagnostics: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


def reset_order(seed: int | None) -> dict[str, int | None]:
    return {"reset": None if seed is None else int(seed) % _SEEDS}


def refuse_options(options: Mapping[str, Any] | None) -> None:
    if options:
        raise ValueError("reset takes no options. Give set= or steps= when you make the environment.")


def _parsed(line: bytes) -> Any:
    answer = json.loads(line)
    if isinstance(answer, dict) and "diagnostics" in answer:
        raise ScenarioError(answer["error"], answer["diagnostics"])
    if isinstance(answer, dict) and "error" in answer:
        raise ValueError(answer["error"])
    return answer


def _end(child: "subprocess.Popen[bytes]", owner: int) -> None:
    # A fork of this program must not end a child that is not its own.
    if os.getpid() == owner:
        child.kill()
        child.communicate()


def _wake_gently(pid: int) -> None:
    """On Linux, a child that a message wakes would take this program's core before the others have their messages."""
    if sys.platform == "linux":
        # A sandbox may forbid it, which only costs time.
        with contextlib.suppress(OSError):
            os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))


class Process:
    """Several can start and work at once, since neither starting nor `send` waits for an answer."""

    def __init__(
        self,
        file: File,
        copies: int,
        command: File | Sequence[str],
        steps: int | None,
        settings: Mapping[str, float | bool | str] | None,
        is_quiet: bool = False,
    ) -> None:
        program, *words = [os.fspath(command)] if isinstance(command, str | os.PathLike) else command
        path = shutil.which(program)
        if path is None:
            raise FileNotFoundError(f"There is no command {program}. Install aorsim with npm, or give command=.")
        words += ["env", f"--copies={copies}", f"--parent={os.getpid()}"]
        words += ["--quiet"] if is_quiet else []
        words += [] if steps is None else [f"--steps={steps}"]
        words += [f"--set={name}={value}" for name, value in (settings or {}).items()]
        # In a session of its own, Ctrl-C reaches only Python, which may want to go on.
        self._child = subprocess.Popen(
            [path, *words, "--", os.fspath(file)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._finalizer = weakref.finalize(self, _end, self._child, os.getpid())
        _wake_gently(self._child.pid)
        self._is_answer_due = True
        self._echoes = 0

    def greet(self) -> "Process":
        try:
            greeting = self.receive()
        except BaseException:
            self.close()
            raise
        self.controls: dict[str, list[Control]] = greeting["controls"]
        self.learners: list[Row] = greeting["learners"]
        self.steps_per_second: float = greeting["stepsPerSecond"]
        return self

    def close(self) -> None:
        self._finalizer()

    def ask(self, message: object) -> Any:
        try:
            line = json.dumps(message, allow_nan=False)
        except ValueError as error:
            raise ValueError("An action must not be NaN or infinite.") from error
        self.send(line.encode())
        return self.receive()

    def send(self, line: bytes) -> None:
        if not self._finalizer.alive:
            raise RuntimeError("The environment is closed.")
        if self._is_answer_due:
            self._catch_up()
        self._is_answer_due = True
        self._write(line)

    def receive(self) -> Any:
        line = self._read()
        self._is_answer_due = False
        return _parsed(line)

    def receive_table(self) -> bytes:
        """The bytes that follow the line which counts them. A step has no time to parse that as JSON."""
        line = self._read()
        if not line.startswith(_TABLE):
            self._is_answer_due = False
            raise RuntimeError(f"aorsim has answered {_parsed(line)!r}, which is no table.")
        table = self._read(int(line[len(_TABLE) : -2]))
        self._is_answer_due = False
        return table

    def _catch_up(self) -> None:
        """Ctrl-C may have left an answer on its way, or half a line in either pipe. All before the echo is dropped."""
        self._echoes += 1
        echo = b'{"echo":%d}' % self._echoes
        # The first line feed ends a message that was cut short.
        self._write(b"\n" + echo)
        while not self._read().rstrip().endswith(echo):
            pass

    def _write(self, line: bytes) -> None:
        assert self._child.stdin
        self._child.stdin.write(line + b"\n")
        self._child.stdin.flush()

    def _read(self, size: int | None = None) -> bytes:
        """So many bytes, or else a line."""
        assert self._child.stdout
        data: bytes = self._child.stdout.readline() if size is None else self._child.stdout.read(size)
        if len(data) < (size or 1):
            raise RuntimeError(f"aorsim has ended with status {self._child.wait()}. See what it has printed.")
        return data


def only(rows: list[Row]) -> Row:
    if len(rows) != 1:
        raise ValueError(f"This needs exactly one learner, and the scenario has {len(rows)}. See ParallelEnv.")
    return rows[0]
