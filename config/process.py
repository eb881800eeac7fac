"""What a server process needs of its operating system."""

import multiprocessing
import signal
import sys
from threading import Thread

from tafel.rules import limits

FILES_A_PAGE = 2  # its stream, and the connection for its requests
OTHER_FILES = 128


def room_for_streams() -> int:
    """Raises the limit of open files, often only 1,024, and returns how many streams fit in it."""
    if sys.platform == "win32":
        return limits.STREAMS
    import resource

    wanted = FILES_A_PAGE * limits.STREAMS + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(0, allowed - OTHER_FILES) // FILES_A_PAGE


def end_with_the_parent() -> None:
    """Stops this worker when its parent process ends, so that it does not keep the port."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            signal.raise_signal(signal.SIGTERM)

        Thread(target=wait, daemon=True).start()
