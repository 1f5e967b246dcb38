"""What a worker process needs that differs between Windows and the other systems."""

import os
import subprocess
import sys
import time
from multiprocessing import connection
from typing import Any


def start_python(arguments: list[str], environment: dict[str, str], pipe: int) -> "subprocess.Popen[bytes]":
    """A process that inherits this end of a pipe, and nothing else."""
    quiet: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    if sys.platform == "win32":
        os.set_handle_inheritable(pipe, True)
        start = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [pipe]})
        # A venv's python.exe only launches the real one, which is the process to watch and to kill.
        environment = environment | {"__PYVENV_LAUNCHER__": sys.executable}
        return subprocess.Popen([sys._base_executable, *arguments], env=environment, startupinfo=start, **quiet)
    # In a group of its own, or Ctrl-C would reach it while it starts, before it can ignore that.
    return subprocess.Popen([sys.executable, *arguments], env=environment, pass_fds=[pipe], process_group=0, **quiet)


def inherited_pipe(number: int) -> "connection.Connection[Any, Any]":
    """The other end of that."""
    if sys.platform == "win32":
        return connection.PipeConnection(number)
    return connection.Connection(number)


def lower_priority(niceness: int) -> None:
    """Of this process."""
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def exit_with(parent: int) -> None:
    """Ends this process once its parent has gone."""
    if sys.platform == "win32":  # where an orphan keeps its parent's number
        import psutil

        psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(0)
