// Shows the last roll or odds in a read-only tab beside the rules.
import * as vscode from "vscode";

const ADDRESS = vscode.Uri.from({ scheme: "rulewright", path: "Rolls and odds" });

/** @typedef {{title: string, text: string}} Result */

/** @implements {vscode.TextDocumentContentProvider} */
export class Results {
  #text = "Choose Roll or Odds above an action.";
  #asked = 0;
  #changes = /** @type {vscode.EventEmitter<vscode.Uri>} */ (new vscode.EventEmitter());
  onDidChange = this.#changes.event;

  register() {
    return vscode.workspace.registerTextDocumentContentProvider(ADDRESS.scheme, this);
  }

  provideTextDocumentContent() {
    return this.#text;
  }

  /** @param {Promise<Result>} coming */
  async show(coming) {
    const turn = ++this.#asked;
    vscode.window.setStatusBarMessage(
      "$(sync~spin) Rulewright is working it out",
      coming.catch(() => {}),
    );
    const { title, text } = await coming;
    // Slow odds must not replace a roll that was asked for since.
    if (turn !== this.#asked) return;
    this.#text = `${title}\n\n${text}`;
    this.#changes.fire(ADDRESS);
    const shown = vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === ADDRESS.scheme);
    await vscode.window.showTextDocument(ADDRESS, {
      viewColumn: shown?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
      selection: new vscode.Range(0, 0, 0, 0),
    });
  }
}
