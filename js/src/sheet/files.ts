// Files to and from the learner's computer.

/** Enough for Python to tell that a file is too large, without sending all of it. In bytes. */
const MOST_SENT = 400_000_001;
/** Jupyter drops a message of over 10 MB. A multiple of 3, so that the parts' base 64 joins up. */
const PART = 3_000_000;

/** In base 64, a part at a time. */
export async function* partsOf(file: Blob): AsyncGenerator<string> {
  for (let start = 0; start < Math.min(file.size, MOST_SENT); start += PART) {
    const reader = new FileReader();
    reader.readAsDataURL(file.slice(start, start + PART));
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    yield `${reader.result}`.replace(/^.*,/, "");
  }
}

export function save(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** In a frame of its own, so that the notebook round it is not printed too. */
export function print(html: string): void {
  document.querySelector(".bj-printing")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "bj-printing" });
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
  frame.srcdoc = html;
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.body.append(frame);
}
