"""Runs in the browser as `_multiprocessing`, which Pyodide lacks and Gymnasium imports."""


class SemLock:
    SEM_VALUE_MAX = 0

    def __init__(self, *_: object) -> None:
        raise OSError("A browser cannot start processes.")


sem_unlink = SemLock
