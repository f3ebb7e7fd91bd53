"""A notebook open in a browser, and a table in it, handled as a user would."""

import secrets

import nbformat

PANEL = "jupyterapp.shell.currentWidget"
PRELUDE = "from bj_widget import *"


def write_notebook(path, cells, heading=None):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    if heading:
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {heading}"))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


class Table:
    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".bj-ui").nth(index)
        self.felt = self.root.locator(".bj-table")
        self.felt.wait_for()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def settle(self):
        self.page.wait_for_function(
            "ui => !ui.matches('[data-shut]')", arg=self.root.element_handle()
        )

    def texts(self, selector):
        return self.root.locator(selector).all_text_contents()

    def cards(self, area=".bj-seats"):
        nodes = self.root.locator(f"{area} .bj-card")
        return nodes.evaluate_all("cards => cards.map(card => card.dataset.card)")


class Notebook:
    def __init__(self, browser, server, name=None, front_end="lab", **context):
        self.server = server
        if name is None:
            name = f"{secrets.token_hex(4)}.ipynb"
            write_notebook(server.folder / name, [""])
        self.name = name
        context = {"viewport": {"width": 1366, "height": 768}} | context
        self.page = browser.new_context(**context).new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        # Its own workspace, so that no other page's tabs come back.
        route = {
            "lab": f"doc/workspaces/{secrets.token_hex(4)}/tree/{name}",
            "notebook": f"notebooks/{name}",
            "launcher": "",  # The link that it prints.
        }[front_end]
        self.page.goto(f"{server.url}/{route}?token={server.token}")
        self._wait_for_kernel()

    def _wait_for_kernel(self):
        self.page.wait_for_function(
            f"""name => window.jupyterapp && {PANEL}?.context?.path === name
                && {PANEL}.sessionContext.session?.kernel?.connectionStatus === 'connected'""",
            arg=self.name,
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.run(PRELUDE)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def show(self, *cells):
        """Replace the notebook's cells with these, run them, and return the first table."""
        self.replace_cells(*cells)
        return Table(self.page)

    def replace_cells(self, *cells):
        self.page.evaluate(
            f"""sources => {{
                const notebook = {PANEL}.model.sharedModel, old = notebook.cells.length;
                notebook.insertCells(old, sources.map(source => ({{cell_type: 'code', source}})));
                notebook.deleteCellRange(0, old);
            }}""",
            cells,
        )
        self.run_all()

    def run_all(self):
        self.command("notebook:run-all-cells")
        outputs = [output for cell in self.cells() for output in cell.get("outputs", [])]
        errors = [output["evalue"] for output in outputs if output["output_type"] == "error"]
        assert not errors, errors

    def cells(self):
        return self.page.evaluate(f"() => {PANEL}.model.toJSON().cells")

    def run(self, code, wait=True):
        """Run code in the notebook's kernel, without a cell, and return what it prints."""
        return self.page.evaluate(
            f"""async ([code, wait]) => {{
                const job = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
                let printed = '';
                job.onIOPub = message => {{ printed += message.content.text ?? '' }};
                const reply = wait && (await job.done).content;
                if (reply.status === 'error') throw Error(reply.ename + ': ' + reply.evalue);
                return printed.trim();
            }}""",
            [code, wait],
        )

    def set_theme(self, theme):
        name = f"JupyterLab {theme.title()}"
        themed = self.page.locator(f"body[data-jp-theme-name='{name}']")
        if not themed.count():
            self.command("apputils:change-theme", theme=name)
        themed.wait_for(state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def save(self):
        self.page.evaluate(f"() => {PANEL}.context.save()")

    def reload(self):
        self.page.reload()
        self._wait_for_kernel()

    def start_afresh(self):
        self.replace_cells("")
        self.page.emulate_media(reduced_motion="no-preference")
        self.set_theme("light")
        self.restart()

    def restart(self):
        """Waits for the new kernel, because JupyterLab loses requests if restarts overlap."""
        self.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
        self._wait_for_kernel()

    def close(self):
        self.page.context.close()
        self.server.stop_kernels(self.name)
