// The little that is used of JupyterLab's own classes.

interface Outputs {
  widgets: { node: HTMLElement }[];
  model: { get(index: number): { data: Record<string, unknown> } | undefined };
}
interface Signal {
  connect(listener: () => void): void;
}
export interface Notebook {
  cells: { cell_type: string; source: string | string[] }[];
  /** See bj_widget/cli/site/contents.py. */
  metadata: { bj_widget_published?: { name: string; cells: string[][] } };
}
export interface Context {
  path: string;
  ready: Promise<void>;
  save(): Promise<void>;
  model: {
    dirty: boolean;
    contentChanged: Signal;
    toJSON(): Notebook;
    fromJSON(notebook: Notebook): void;
  };
}
export interface Lab {
  commands: { execute(command: string, options: object): Promise<unknown> };
  serviceManager: {
    contents: {
      get(path: string, options: object): Promise<{ content: Notebook }>;
      save(path: string, file: object): Promise<unknown>;
    };
  };
  shell: {
    collapseLeft?(): void;
    currentChanged?: Signal;
    currentWidget?: {
      context?: Context;
      sessionContext?: { session?: { kernel?: { info: Promise<unknown>; status: string } } };
    };
    widgets(area: string): Iterable<{ content?: { widgets?: { outputArea?: Outputs }[] } }>;
  };
}
