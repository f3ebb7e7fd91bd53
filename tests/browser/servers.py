"""Throwaway Jupyter servers on this machine's loopback, and a browser to visit them."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

QUIET_CHROMIUM = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # No other host can be reached.
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
]


def find_chromium():
    # The headless shell is the same browser with no window, and is quicker to start.
    names = [os.environ.get("CHROMIUM"), "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        yield browser
        browser.close()


@dataclass
class Server:
    url: str
    token: str
    folder: Path
    log: Path

    def request(self, path, method="GET"):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(f"{self.url}/{path}?token={self.token}", method=method)
        with direct.open(request, timeout=30) as response:
            return response.read()

    def stop_kernels(self, notebook=None):
        """Of one notebook, or of all."""
        for session in json.loads(self.request("api/sessions")):
            if notebook in (None, session["path"]):
                self.request(f"api/sessions/{session['id']}", "DELETE")


@contextmanager
def jupyterlab(home, launcher=(sys.executable, "-m", "bj_widget.cli")):
    """JupyterLab (which also serves Notebook 7), by the launcher and with a learner's settings."""
    server = _plan(home)
    flags = [
        "--ip=127.0.0.1",
        "--ServerApp.port_retries=0",
        f"--IdentityProvider.token={server.token}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.jpserver_extensions",
        "jupyter_lsp=False",
    ]
    with _running([*launcher, str(server.folder), *flags], server, "api/status"):
        yield server


@contextmanager
def voila(home):
    server = _plan(home)
    flags = ["--Voila.ip=127.0.0.1", f"--token={server.token}"]
    with _running(
        [sys.executable, "-m", "voila", str(server.folder), *flags], server, "voila/tree"
    ):
        yield server


@contextmanager
def marimo(home, source):
    server = _plan(home)
    (app := server.folder / "app.py").write_text(source)
    command = [sys.executable, "-m", "marimo", "run", str(app), "--host=127.0.0.1", "--headless"]
    with _running(command, server, "health", quiet=[]):
        yield server


@contextmanager
def jupyterhub(home, documented):
    """A hub with the `documented` settings. Any name logs in, with the token as its password."""
    server = _plan(home)
    (config := home / "hub.py").write_text(f"""{documented}
c.JupyterHub.ip = "127.0.0.1"
c.JupyterHub.hub_bind_url = "{_free_address()}"
c.ConfigurableHTTPProxy.api_url = "{_free_address()}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = "{server.token}"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{server.folder}/{{username}}"
c.Spawner.http_timeout = 120
c.Spawner.args = [
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
""")
    command = [sys.executable, "-m", "jupyterhub", f"--config={config}"]
    with _running(command, server, "hub/health", quiet=[]):
        yield server


def _free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


def _plan(home):
    (home / "notebooks").mkdir(parents=True, exist_ok=True)
    return Server(_free_address(), secrets.token_hex(16), home / "notebooks", home / "log")


@contextmanager
def _running(command, server, ready_path, quiet=("--no-browser",)):
    home = server.folder.parent
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(home / name.lower()) for name in folders}
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    environment["MARIMO_SKIP_UPDATE_CHECK"] = "1"
    environment["NBCONVERT_DISABLE_CONFIG_EXPORTERS"] = "1"  # It saves a second at each load.
    command = [*command, *quiet, f"--port={server.url.rpartition(':')[2]}"]
    with server.log.open("w") as log:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment, cwd=home
        )
    try:
        _wait_until_up(process, server, ready_path)
        yield
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def _wait_until_up(process, server, path):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        try:
            server.request(path)
        except OSError:
            time.sleep(0.2)
        else:
            return
    raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")
