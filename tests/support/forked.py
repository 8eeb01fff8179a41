"""`fivedice` in a process of its own, forked from one that has done the slow imports."""

import multiprocessing
import os
import sys

_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(["fivedice.cli", "fivedice.web.server", "fivedice.web.api.joining"])


def _run(arguments, environment, folder, output):
    from fivedice.cli import main

    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv = ["fivedice", *arguments]
    main()


class ForkedCommand:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, environment, folder):
        reading, writing = _FORKING.Pipe(duplex=False)
        self._process = _FORKING.Process(
            target=_run, args=(arguments, environment, folder, writing)
        )
        self._process.start()
        self.pid, self.stdout = self._process.pid, os.fdopen(os.dup(reading.fileno()))
        self.returncode = None
        reading.close()
        writing.close()

    def send_signal(self, number):
        os.kill(self.pid, number)

    def communicate(self, timeout):
        self._process.join(timeout)
        self.stdout.close()
        self.returncode = self._process.exitcode
        assert self.returncode is not None, "The server did not stop."
