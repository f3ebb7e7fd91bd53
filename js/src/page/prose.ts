import { AttachmentsResolver } from "@jupyterlab/attachments";
import type { IMarkdownCellModel } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { Widget } from "@lumino/widgets";
import type { Section } from "./sections";

/** JupyterLite would give a stored notebook an address with no name in it, and so hide a lesson. */
class Links extends AttachmentsResolver {
  override async getDownloadUrl(path: string): Promise<string> {
    return path.endsWith(".ipynb") ? `?path=${path}` : super.getDownloadUrl(path);
  }
}

/** A section of a Markdown cell. It is never trusted, so JupyterLab takes out any script. */
export class Prose {
  readonly hasHeading: boolean;
  private readonly markdown: string;
  private drawn?: Widget;

  constructor(
    section: Section,
    private readonly cell: IMarkdownCellModel,
    private readonly panel: NotebookPanel,
  ) {
    this.hasHeading = section.hasHeading;
    this.markdown = section.markdown;
  }

  /** The first line, without its marks. */
  get heading(): string {
    return `${this.markdown.split("\n")[0]}`.replace(/<[^>]*>|[#*_`\\]/g, "").trim();
  }

  scrollIntoView(): void {
    this.drawn?.node.scrollIntoView();
  }

  async showIn(step: HTMLElement): Promise<void> {
    const { rendermime } = this.panel.content;
    const parent = rendermime.resolver ?? undefined;
    const resolver = new Links({ parent, model: this.cell.attachments });
    const renderer = rendermime.clone({ resolver }).createRenderer("text/markdown");
    this.drawn = renderer;
    Widget.attach(renderer, step);
    await renderer.renderModel(
      rendermime.createModel({ data: { "text/markdown": this.markdown } }),
    );
  }

  dispose(): void {
    this.drawn?.dispose();
  }
}
