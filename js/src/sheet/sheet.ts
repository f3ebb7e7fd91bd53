// Shows HTML from Python, and sends back what is done with it: see bj_widget/ui/sheets/sheet.py.

import type { RenderProps } from "@anywidget/types";
import { make } from "../dom";
import { Gate } from "../input/gate";
import { FIELDS, shareKeys } from "../input/keyboard";
import { watch, watchKernel } from "../jupyter/model";
import { comeIntoView } from "../jupyter/notebook";
import { CELL, Grid } from "./grid";

type State = { _page: { html: string; answers: number; refused?: boolean } };

function render({ model, el }: RenderProps<State>): () => void {
  const life = new AbortController();
  const { signal } = life;
  const [page, notice, said] = [make("div", ""), make("p", "bj-notice"), make("div", "bj-said")];
  const root = make("div", "bj-sheet mathjax_ignore tex2jax_ignore", page, notice, said);
  said.setAttribute("aria-live", "polite");
  const gate = new Gate(root, notice);
  const send = (command = "", value = "") => gate.admit() && model.send({ command, value });

  // Edits are not held back by the gate, so that quick typing loses nothing.
  const edit = (value: string) => model.send({ command: "cell", value });
  const grid = new Grid(page, edit);

  let shown = "";
  const draw = () => {
    const { html, answers, refused } = model.get("_page");
    gate.setAnswers(answers);
    if (html === shown) return;
    shown = html;
    const focus = (root.getRootNode() as Document).activeElement;
    const typed = refused && focus instanceof HTMLInputElement && focus.name ? focus : undefined;
    const hadFocus = root.contains(focus);
    const inGrid = hadFocus && focus?.matches(CELL) === true;
    if (hadFocus) root.focus({ preventScroll: true }); // Or the keys would go to the notebook.
    page.innerHTML = html; // Python has escaped whatever a person wrote.
    said.textContent = page.querySelector("[role=status], h3")?.textContent ?? "";
    const field = page.querySelector<HTMLInputElement>(`input[name=${typed?.name ?? "answer"}]`);
    grid.restore(inGrid);
    if (field && typed) field.value = typed.value;
    if (hadFocus) field?.focus({ preventScroll: true });
  };

  root.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>("button[data-command]");
    if (button?.matches(CELL)) {
      button.focus();
      edit(button.value);
    } else if (button && event.detail <= 1) send(button.dataset.command, button.value);
  });
  root.addEventListener("change", async ({ target }) => {
    const file = target instanceof HTMLInputElement && target.files?.[0];
    if (!file) return;
    // Enough for Python to tell that a file is too large, without sending all of it.
    const bytes = new Uint8Array(await file.slice(0, 1_000_000).arrayBuffer());
    send(target.dataset.command, btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")));
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    form.querySelector("input")?.focus({ preventScroll: true });
    send(form.dataset.command, form.querySelector("input")?.value);
  });
  const onKey = (event: KeyboardEvent, target: HTMLElement) => {
    if (event.key === "Enter" && target instanceof HTMLInputElement && target.form) {
      event.preventDefault(); // Jupyter would keep the key from the form.
      return target.form.requestSubmit();
    }
    if (target.matches(FIELDS) || (event.key === "Enter" && target.matches("button"))) return;
    if (target.matches(CELL) && grid.press(event.key)) return event.preventDefault();
    const buttons = [...page.querySelectorAll<HTMLElement>("[data-key]")];
    const button = buttons.find((b) => b.dataset.key?.toLowerCase() === event.key.toLowerCase());
    if (button) {
      event.preventDefault();
      if (!event.repeat) button.click();
    } else if (event.key.trim().length === 1) {
      page.querySelector<HTMLElement>("input[name=answer]")?.focus();
    }
  };
  shareKeys(root, onKey, signal);

  watch(model, "change:_page", draw, signal);
  watch(model, "msg:custom", save, signal);
  watchKernel(model, gate, signal);
  el.append(root);
  draw();
  comeIntoView(root, () => {}, signal);
  return () => {
    life.abort();
    gate.stopWaiting();
  };

  function save({ download, text }: { download: string; text: string }): void {
    if (!root.matches(":focus-within, :hover")) return; // Another view asked for it.
    const link = Object.assign(document.createElement("a"), { download });
    link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

export default { render };
