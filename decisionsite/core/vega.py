"""Vega-Lite to SVG, by child processes that are kept between charts.

vl-convert takes a third of a second to start, holds the GIL while it draws, and aborts on some text. In a
child it stops no other request, and gets ready while other work goes on.
"""

import atexit
import json
import subprocess
import sys
from queue import LifoQueue

from decisionsite.core import vega_child


class _Drawer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", vega_child.__file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # Its last words may quote a name.
            )
        return self._process

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None

    def draw(self, spec: str) -> str:
        process = self.start()
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(spec.encode() + b"\n")
            process.stdin.flush()
            answer: dict[str, str] = json.loads(process.stdout.readline())
        except BaseException:
            self.stop()  # Its answer might otherwise be taken for that of the next chart.
            raise
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer["svg"]


_drawers = [_Drawer()]
_idle: LifoQueue[_Drawer] = LifoQueue()
_idle.put(_drawers[0])


def start(count: int) -> None:
    """Have this many children get ready, without waiting for them. One that is not started, starts on use."""
    while len(_drawers) < count:
        _drawers.append(_Drawer())
        _idle.put(_drawers[-1])
    taken = [_idle.get() for _ in range(count)]
    for drawer in taken:
        drawer.start()
        _idle.put(drawer)


def to_svg(spec: str) -> str:
    """Draw a spec, given as one line of JSON."""
    drawer = _idle.get()
    try:
        return drawer.draw(spec)
    finally:
        _idle.put(drawer)


@atexit.register
def _stop() -> None:
    for drawer in _drawers:
        drawer.stop()
