"""cellarium.window() from a process of its own, as in a notebook. tests/gui has the window's side."""
import contextlib
import json
import os
import pickle
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

import cellarium
from cellarium import Life, Pattern

pytestmark = pytest.mark.skipif("CELLARIUM_GUI" not in os.environ, reason="the window is not built")


@pytest.fixture
def sockets(monkeypatch):
    """The folder of this test's windows, which no other window uses. A socket's path must be short."""
    with tempfile.TemporaryDirectory() as home:
        for name in "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME":
            monkeypatch.setenv(name, home)
        monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
        monkeypatch.delenv("CELLARIUM_WINDOW", raising=False)
        yield Path(home, f"cellarium-{os.geteuid()}")


@pytest.fixture
def start(sockets):
    windows = []

    def start_window(runs):
        file = sockets.parent / f"{len(windows)}.rle"
        file.write_text(runs)
        windows.append(window := subprocess.Popen([os.environ["CELLARIUM_GUI"], file]))
        deadline = time.monotonic() + 30
        while True:
            try:
                cellarium.window(window.pid)
                return window
            except cellarium.Error:
                assert time.monotonic() < deadline
                time.sleep(0.02)

    yield start_window
    for window in windows:
        window.kill()
        window.wait()


def test_a_copy_is_a_plain_world_until_with_hands_it_back(start):
    start("3o!")
    world = cellarium.window()
    world.paste(Pattern("2o$2o!")(10, 10))
    assert isinstance(world, Life) and cellarium.window().population == 3
    assert {type(world.copy()), type(pickle.loads(pickle.dumps(world)))} == {Life}
    with pytest.raises(cellarium.Error, match="only inside `with"):
        world.ask("Why?")
    for step in 1, 2:
        with world:
            world.advance(1, progress=world.progress)
        assert (cellarium.window().step, cellarium.window().checksum) == (step, world.checksum)
    with pytest.raises(ZeroDivisionError), world:
        world.clear()
        1 / 0
    assert cellarium.window().population == 7


def test_of_several_windows_the_last_active_answers_and_a_dead_one_is_passed_over(start):
    with pytest.raises(cellarium.Error, match="no window"):
        cellarium.window()
    first, second = start("o!"), start("2o!")
    assert (cellarium.window().population, cellarium.window(first.pid).population) == (2, 1)
    with pytest.raises(cellarium.Error, match="has been closed"), cellarium.window() as world:
        world.clear()
        second.kill()
        second.wait()
    assert cellarium.window().population == 1


def test_the_socket_lies_in_a_private_folder_or_is_not_used(start, sockets):
    start("o!")
    assert sockets.stat().st_mode & 0o777 == 0o700
    sockets.chmod(0o755)
    with pytest.raises(cellarium.Error, match="only you can enter"):
        cellarium.window()


@pytest.mark.parametrize("request_", [
    b"nonsense\n", b"x" * (1 << 20), b'{"do": "hand-back", "bytes": 3}\nabc',
    b'{"do": "hold", "world": 77}\n',
    b'{"do": "hold", "world": 0}\n{"do": "hand-back", "edit": 0, "bytes": 3}\nabc',
    b'{"do": "hold", "world": 0}\n{"do": "hand-back", "edit": 0, "bytes": 1000000000000000}\n',
], ids=range(6))
def test_a_broken_request_gets_an_error_and_changes_nothing(start, sockets, request_):
    window = start("o!")
    with socket.socket(socket.AF_UNIX) as own:
        own.settimeout(30)
        own.connect(str(sockets / str(window.pid)))
        own.sendall(request_)
        assert json.loads(own.makefile().readlines()[-1])["error"]
    with cellarium.window() as world:
        assert world.population == 1


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be another user")
def test_another_user_gets_no_answer_even_through_an_open_folder(start, sockets):
    path = sockets / str(start("o!").pid)
    for each in path, sockets, sockets.parent:
        each.chmod(0o777)

    def reply_to(user):
        with socket.socket(socket.AF_UNIX) as own, contextlib.suppress(ConnectionResetError, BrokenPipeError):
            own.settimeout(30)
            os.seteuid(user)
            try:
                own.connect(str(path))
            finally:
                os.seteuid(0)
            own.sendall(b'{"do": "copy"}\n')
            return own.recv(1)

    assert reply_to(0) == b"{" and not reply_to(65534)
