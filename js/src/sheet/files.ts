// Files to and from the learner's computer.

/** Enough for Python to tell that a file is too large, without sending all of it. In bytes. */
const MOST_SENT = 5_000_001;

export async function inBase64(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_SENT).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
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
