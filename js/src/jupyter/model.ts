import type { AnyModel } from "@anywidget/types";
import type { Gate } from "../input/gate";

type Model = Pick<AnyModel, "on" | "off" | "widget_manager">;

export function watch<Args extends unknown[]>(
  model: Model,
  event: string,
  call: (...args: Args) => void,
  signal: AbortSignal,
): void {
  const listener = call as () => void;
  model.on(event, listener);
  signal.addEventListener("abort", () => model.off(event, listener));
}

export function watchKernel(model: Model, gate: Gate, signal: AbortSignal): void {
  const check = () => {
    const { kernel } = model.widget_manager as { kernel?: { status: string } | null };
    gate.setStopped(!kernel || /restarting|dead|terminating/.test(kernel.status));
  };
  watch(model, "comm_live_update", check, signal);
}
