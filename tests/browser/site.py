"""A JupyterLite site, served under a sub-path with no special headers, and a learner's visit."""

import threading
from contextlib import contextmanager
from pathlib import Path

from bj_widget.cli.site.build import local_server

from .notebook import PANEL, PRELUDE, Notebook, Table


@contextmanager
def hosted(root):
    """Gives the server's address, and a list that gains a file's path each time it is sent."""
    sent = []
    with local_server(root, 0) as server:
        handler = server.RequestHandlerClass

        class Noting(handler.func):
            def copyfile(self, source, outputfile):  # Not called for "304 Not Modified".
                sent.append(Path(source.name))
                super().copyfile(source, outputfile)

            def end_headers(self):
                self.send_header("Cache-Control", "max-age=600")  # As GitHub Pages does.
                super().end_headers()

        server.RequestHandlerClass = lambda *request: Noting(*request, **handler.keywords)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", sent
        server.shutdown()


class Visit(Notebook):
    def __init__(self, browser, link, first_run=""):
        self.page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
        self.page.add_init_script(first_run)
        self.page.set_default_timeout(120_000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.requests = []
        self.page.context.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(link)

    def first_table(self):
        self.page.wait_for_function(f"() => window.jupyterapp && {PANEL}?.sessionContext?.session")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        # The benchmark also visits sites from before there were pages.
        if "bjCourse" not in self.page.locator("#jupyter-config-data").text_content():
            self.page.locator(".jp-CodeCell .cm-content").first.click()
            self.page.keyboard.press("Shift+Enter")
        table = Table(self.page)
        table.button("Deal").wait_for()
        return table

    def as_a_notebook(self):
        self.first_table()
        self.page.get_by_text("Menu", exact=True).click()
        self.page.get_by_role("button", name="Notebook", exact=True).click()
        self.name = "00-play.ipynb"
        self.run(PRELUDE)

    def open_without_python(self, name):
        self.command("docmanager:open", path=name, kernelPreference={"shouldStart": False})
        self.page.wait_for_function(
            f"name => {PANEL}?.context?.path === name && {PANEL}.context.isReady", arg=name
        )
