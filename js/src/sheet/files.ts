// Files to and from the learner's computer.

/** Enough for Python to tell that a file is too large, without sending all of it. In bytes. */
const MOST_SENT = 5_000_001;

export async function inBase64(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_SENT).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function save(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
