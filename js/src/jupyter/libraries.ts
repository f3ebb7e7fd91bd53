// JupyterLab lends an extension its own libraries, so that both mean the same classes.

type Version = { loaded?: unknown; get(): Promise<() => unknown> };
export type OnOffer = Record<string, Record<string, Version>>;

const NEEDED = [
  "@jupyterlab/attachments",
  "@jupyterlab/coreutils",
  "@jupyterlab/notebook",
  "@jupyterlab/outputarea",
  "@jupyterlab/ui-components",
  "@lumino/widgets",
];
const borrowed = new Map<string, unknown>();

export async function borrow(offered: OnOffer): Promise<void> {
  for (const name of NEEDED) {
    const versions = Object.values(offered[name] ?? {});
    const version = versions.find((each) => each.loaded) ?? versions[0];
    if (version) borrowed.set(name, (await version.get())());
  }
}

/** ../../build.js turns each import of a library into a call of this. */
export function library(name: string): unknown {
  if (!borrowed.has(name)) throw Error(`JupyterLab has not lent ${name}.`);
  return borrowed.get(name);
}
