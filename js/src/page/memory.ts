// What the browser remembers for a folder of lessons: the view, and the place in each lesson.

import { PageConfig } from "@jupyterlab/coreutils";

const folder = PageConfig.getOption("serverRoot") || location.pathname;
const key = (name: string) => `bj-widget:${folder}:${name}`;

export function recall(name: string): string {
  return localStorage.getItem(key(name)) ?? "";
}

export function remember(name: string, value: string | number): void {
  localStorage.setItem(key(name), `${value}`);
}
