// Shows HTML from Python, and sends back what is done with it: see bj_widget/widgets/sheet.py.

import type { RenderProps } from "@anywidget/types";
import { make } from "../dom";
import { Gate } from "../input/gate";
import { FIELDS, shareKeys } from "../input/keyboard";
import { watch, watchKernel } from "../jupyter/model";
import { comeIntoView, scrollTo } from "../jupyter/notebook";
import { partsOf, print, save } from "./files";
import { pointPressed, reportWidth } from "./graph";
import { CELL, Grid } from "./grid";
import { keepInStep } from "./in-step";

type State = { _page: { html: string; answers: number; refused?: boolean } };

function render({ model, el }: RenderProps<State>): () => void {
  const life = new AbortController();
  const { signal } = life;
  const [page, notice, said] = [make("div", ""), make("p", "bj-notice"), make("div", "bj-said")];
  const root = make("div", "bj-sheet mathjax_ignore tex2jax_ignore", page, notice, said);
  said.setAttribute("aria-live", "polite");
  const gate = new Gate(root, notice);
  const field = (name: string) => page.querySelector<HTMLInputElement>(`input[name=${name}]`);
  /** What has been typed in a field, and is not what Python put there. */
  const typedIn = (name: string) => {
    const input = field(name);
    return input && input.value !== input.defaultValue ? input.value : undefined;
  };
  const putBack = (name: string, typed: string | undefined) => {
    const input = field(name);
    if (input && typed !== undefined) input.value = typed;
  };
  const question = () => page.querySelector(".bj-cloth")?.innerHTML;
  let lastSent = "";
  const send = async (command = "", value: string | Blob = "") => {
    if (!gate.admit()) return;
    lastSent = command;
    const name = ["name", "ask name", "person"].includes(command) ? undefined : typedIn("name");
    if (typeof value === "string") return model.send({ command, value, name });
    let parts = 0;
    for await (const part of partsOf(value)) model.send({ part, number: parts++ });
    model.send({ command, value: "", parts, name });
  };
  const look = () => page.querySelector("[data-who]") && !gate.hasStopped && model.send({});
  const tellOthers = keepInStep(look, signal);

  // Edits are not held back by the gate, so that quick typing loses nothing.
  const edit = (value: string) => model.send({ command: "cell", value });
  const grid = new Grid(page, edit);

  let [shown, answered] = ["", model.get("_page").answers];
  const draw = () => {
    const { html, answers, refused } = model.get("_page");
    const isAnAnswer = answers !== answered;
    const command = lastSent;
    answered = answers;
    gate.setAnswers(answers);
    if (!isAnAnswer) gate.noteProgress();
    if (isAnAnswer) {
      lastSent = "";
      tellOthers();
    }
    if (html === shown) return;
    shown = html;
    const focus = (root.getRootNode() as Document).activeElement;
    const hadFocus = root.contains(focus);
    const inGrid = hadFocus && focus?.matches(CELL) === true;
    const wasTaken = isAnAnswer && !refused;
    const [name, answer, oldQuestion] = [typedIn("name"), typedIn("answer"), question()];
    const wasNaming = !wasTaken && focus === field("name");
    if (hadFocus) root.focus({ preventScroll: true }); // Or the keys would go to the notebook.
    page.innerHTML = html; // Python has escaped whatever a person wrote.
    said.textContent = page.querySelector("[role=status], h3")?.textContent ?? "";
    grid.restore(inGrid);
    // What was typed stays until Python takes it. A name goes with any press, but not an answer.
    const isUnanswered = command !== "answer" && question() === oldQuestion;
    if (!wasTaken) putBack("name", name);
    if (!wasTaken || isUnanswered) putBack("answer", answer);
    if (hadFocus) field(wasNaming ? "name" : "answer")?.focus({ preventScroll: true });
    const news = hadFocus && page.querySelector(".bj-reveal, .bj-outcome > .bj-error");
    if (news) scrollTo(news);
  };

  // A name is not left behind when its learner goes on to something else on the page.
  root.addEventListener("focusout", ({ relatedTarget }) => {
    const hasLeft = document.hasFocus() && !root.contains(relatedTarget as Node | null);
    const name = hasLeft && typedIn("name");
    if (name) model.send({ command: "name", value: name });
  });
  reportWidth(page, (width) => model.send({ command: "width", value: `${width}` }), signal);
  root.addEventListener("click", (event) => {
    const point = pointPressed(event);
    if (point !== undefined) send("point", `${point}`);
    const button = (event.target as Element).closest<HTMLButtonElement>("button[data-command]");
    if (button?.matches(CELL)) {
      button.focus();
      edit(button.value);
    } else if (button && event.detail <= 1) send(button.dataset.command, button.value);
  });
  // An answer is hidden for as long as its form says something else.
  root.addEventListener("input", ({ target }) => {
    const form = (target as Element).closest<HTMLFormElement>(".bj-fields");
    form?.classList.toggle("bj-changed", [...form.elements].some(isChanged));
  });
  root.addEventListener("change", async ({ target }) => {
    const file = target instanceof HTMLInputElement && target.files?.[0];
    if (!file) return;
    await send(target.dataset.command, file);
    target.value = ""; // So that the same file can be chosen again.
  });
  root.addEventListener("paste", (event) => {
    if (!(event.target instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    const pasted = new Blob([event.clipboardData?.getData("text") ?? ""]);
    send(event.target.dataset.command, pasted);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    if (form.matches(".bj-fields")) {
      root.focus({ preventScroll: true });
      send(form.dataset.command, JSON.stringify(Object.fromEntries(new FormData(form))));
    } else {
      form.querySelector("input")?.focus({ preventScroll: true });
      send(form.dataset.command, form.querySelector("input")?.value);
    }
  });
  const onKey = (event: KeyboardEvent, target: HTMLElement) => {
    if (event.key === "Enter" && target instanceof HTMLInputElement && target.form) {
      event.preventDefault(); // Jupyter would keep the key from the form.
      return target.form.requestSubmit();
    }
    if (target.matches(FIELDS) || (event.key === "Enter" && target.matches("button, summary")))
      return;
    if (target.matches(CELL) && grid.press(event.key)) return event.preventDefault();
    const buttons = [...page.querySelectorAll<HTMLElement>("[data-key]")];
    const button = buttons.find((b) => b.dataset.key?.toLowerCase() === event.key.toLowerCase());
    if (button) {
      event.preventDefault();
      if (!event.repeat) button.click();
    } else if (event.key.trim().length === 1) {
      field("answer")?.focus();
    }
  };
  shareKeys(root, onKey, signal);

  watch(model, "change:_page", draw, signal);
  // Every view of this sheet gets the file, but only one asked for it.
  const receive = (sent: { download: string; text: string } | { print: string }) => {
    if ("print" in sent && lastSent === "print") print(sent.print);
    if ("download" in sent && lastSent === "download") save(sent.download, sent.text);
  };
  watch(model, "msg:custom", receive, signal);
  watchKernel(model, gate, signal);
  el.append(root);
  draw();
  // Jupyter may draw a widget before it puts it on the page.
  const placed = new ResizeObserver(() => {
    if (root.clientWidth === 0) return;
    placed.disconnect();
    comeIntoView(root, () => {}, signal);
  });
  placed.observe(root);
  return () => {
    life.abort();
    placed.disconnect();
    gate.stopWaiting();
  };
}

function isChanged(control: Element): boolean {
  if (control instanceof HTMLSelectElement) return !control.selectedOptions[0]?.defaultSelected;
  return control instanceof HTMLInputElement && control.value !== control.defaultValue;
}

export default { render };
