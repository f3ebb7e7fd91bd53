import { expect, test } from "vitest";
import { neededByTheLast } from "../src/page/needs";

const IMPORTS = "from bj_widget import (\n    Quiz,\n    simulate,\n)";

test.each([
  ["a quiz needs no simulation", ["flat = simulate(rules='vegas')", "Quiz(rules='vegas')"], []],
  ["a keyword is not a name", ["rules = 1", "Quiz(\n    'x',\n    rules='vegas',\n)"], []],
  ["a name needs its definition", ["a = 1", "b = 2", "print(a)"], [1]],
  ["and what that needs", ["a, c = 1, 2", "b=a", "d = 3", "b"], [1, 2]],
  ["text is no name, but an f-string has some", ["a = 1", "b = 2", "print('a', f'{b}')"], [2]],
  ["a change counts", ["deck = [1]", "card = deck.pop()", "len(deck)"], [1, 2]],
  ["so does a function's global", ["def f():\n    return n", "n = 1", "n += 1", "f()"], [1, 2, 3]],
  ["and a module's state", ["import random", "random.seed(1)", "random.random()"], [1, 2]],
  ["and a loop's name", ["for n in [1]:\n    total = n", "total"], [1]],
])("%s", (_, cells, needed) => {
  expect(neededByTheLast([IMPORTS, ...cells])).toEqual([0, ...needed]);
});
