"""What a server process needs of its operating system."""

import multiprocessing
import signal
import sys
from threading import Thread

from tafel.rules import limits

FILES_A_PAGE = 2  # its stream, and the connection for its requests
OTHER_FILES = 128


def room_for_streams() -> int:
    """Raise the limit of open files as far as is needed and allowed. It is often only 1,024."""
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
    """A worker that outlived it would keep the port."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            signal.raise_signal(signal.SIGTERM)

        Thread(target=wait, daemon=True).start()
