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

type Kernel = { status: string; connectionStatus: string };

export function watchKernel(model: Model, gate: Gate, signal: AbortSignal): void {
  gate.python = () => {
    const { kernel } = (model.widget_manager ?? {}) as { kernel?: Kernel | null };
    if (kernel === undefined) return "there"; // This host does not say.
    if (!kernel || /restarting|dead|terminating/.test(kernel.status)) return "stopped";
    return kernel.connectionStatus === "connected" ? "there" : "cut off";
  };
  watch(model, "comm_live_update", () => gate.setStopped(gate.python() === "stopped"), signal);
}
