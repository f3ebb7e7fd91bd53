// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { make } from "../src/dom";
import { Gate } from "../src/input/gate";

function open() {
  const [root, notice] = [make("div", ""), make("div", "")];
  const gate = new Gate(root, notice);
  gate.setAnswers(0);
  return { gate, notice, masked: () => root.classList.contains("bj-busy") };
}

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

test("one click goes through, and no other until it is answered", () => {
  const { gate } = open();
  expect([gate.admit(), gate.admit()]).toEqual([true, false]);
  gate.setAnswers(0); // A move from a cell is no answer.
  expect(gate.admit()).toBe(false);
  gate.setAnswers(1);
  expect(gate.admit()).toBe(true);
});

test("the controls are masked and shut while cards are in the air", () => {
  const { gate, masked } = open();
  gate.setDealing(true);
  expect([masked(), gate.admit()]).toEqual([true, false]);
  gate.setDealing(false);
  expect([masked(), gate.admit()]).toEqual([false, true]);
});

test("only a slow answer shows a notice", () => {
  const { gate, notice, masked } = open();
  gate.admit();
  vi.advanceTimersByTime(200);
  expect([notice.textContent, masked()]).toEqual(["", false]);
  vi.advanceTimersByTime(200);
  expect([notice.textContent, masked()]).toEqual([expect.stringContaining("Waiting"), true]);
  gate.setAnswers(1);
  expect([notice.textContent, masked()]).toEqual(["", false]);
});

test("a stopped kernel is named, and takes no more clicks", () => {
  const { gate, notice } = open();
  gate.admit();
  vi.advanceTimersByTime(10_000);
  expect(notice.textContent).toContain("run this cell again");
  gate.setStopped(true);
  expect([notice.textContent, gate.admit()]).toEqual([expect.stringContaining("stopped"), false]);
});
