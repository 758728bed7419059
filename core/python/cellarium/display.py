"""Pictures for notebooks, and the way to the window."""
from __future__ import annotations

import base64
import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .errors import Error, SettingError


def image_of(width: int, height: int, pixels: bytes) -> Any:
    """A Pillow image of the library's pixels."""
    from PIL import Image
    return Image.frombytes("RGBA", (width, height), pixels, "raw", "BGRA")


def png_of(image: Any) -> bytes:
    """The bytes of a Pillow image as a PNG file."""
    output = io.BytesIO()
    image.save(output, "png")
    return output.getvalue()


class Animation:
    """The pictures of a run, as Pillow images in `frames`. A notebook plays it."""

    def __init__(self, frames: Sequence[Any], fps: float) -> None:
        self.frames = list(frames)
        self.fps = fps

    def _gif(self) -> bytes:
        output = io.BytesIO()
        first, *rest = (frame.convert("RGB") for frame in self.frames)
        first.save(output, "gif", save_all=True, append_images=rest, duration=1000 / self.fps, loop=0)
        return output.getvalue()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a GIF file."""
        if Path(path).suffix.lower() != ".gif":
            raise SettingError(f"an animation is saved as .gif, not as {Path(path).name}; "
                               "cellarium-cli records other films")
        Path(path).write_bytes(self._gif())

    def _repr_html_(self) -> str:
        return f'<img src="data:image/gif;base64,{base64.b64encode(self._gif()).decode()}">'


def open_window(saved_world: bytes, title: str) -> subprocess.Popen[bytes]:
    """Start the window on a copy of a world, whose file goes when the window does."""
    built = Path(__file__).parent.parent.parent / "bin"  # Where ./run puts it.
    installed = Path(sys.prefix, "bin")  # A notebook's conda environment need not be on the PATH.
    folders = [str(built), str(installed), *os.get_exec_path()]
    program = shutil.which("cellarium", path=os.pathsep.join(folders))
    if program is None:
        raise Error("the window, the program cellarium, is not on the PATH; "
                    "it comes with the conda package, the Debian package and ./run build, but not with pip")
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise Error("there is no display for the window; image() and save() need none")
    folder = tempfile.mkdtemp(prefix="cellarium-")
    file = Path(folder, title)  # Without an ending, so that Save asks for a name.
    file.write_bytes(saved_world)
    # The window may outlive this Python, so another waits until the window's end of the pipe closes.
    tidy = "import os, shutil, sys\nif not os.fork(): os.read(0, 1); shutil.rmtree(sys.argv[1])"
    waiting, held = os.pipe()
    try:
        subprocess.run([sys.executable, "-I", "-S", "-c", tidy, folder],
                       stdin=waiting, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                       start_new_session=True, check=True)
        return subprocess.Popen([program, file], pass_fds=[held])
    finally:
        os.close(waiting)
        os.close(held)
