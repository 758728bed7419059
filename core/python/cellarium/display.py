"""Pictures for notebooks, and the way to the window."""
from __future__ import annotations

import base64
import io
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .errors import Error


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
        Path(path).write_bytes(self._gif())

    def _repr_html_(self) -> str:
        return f'<img src="data:image/gif;base64,{base64.b64encode(self._gif()).decode()}">'


def open_window(saved_world: bytes, title: str) -> subprocess.Popen[bytes]:
    """Start the window on a copy of a world, whose file goes when the window does."""
    built = Path(__file__).parent.parent.parent / "bin"  # Where ./run puts it.
    installed = Path(sys.prefix, "bin")  # A notebook's conda environment need not be on the PATH.
    folders = [*os.get_exec_path(), str(built), str(installed)]
    program = shutil.which("cellarium", path=os.pathsep.join(folders))
    if program is None:
        raise Error("the window, the program cellarium, is not on the PATH; "
                    "it comes with the conda package, the Debian package and ./run build, but not with pip")
    folder = tempfile.mkdtemp(prefix="cellarium-")
    file = Path(folder, title)  # Without an ending, so that Save asks for a name.
    file.write_bytes(saved_world)
    window = subprocess.Popen([program, file])

    def tidy() -> None:
        window.wait()
        shutil.rmtree(folder)

    threading.Thread(target=tidy, daemon=True).start()
    return window
