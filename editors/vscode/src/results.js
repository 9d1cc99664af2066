// Shows the last roll or odds in a read-only tab beside the rules.
import * as vscode from "vscode";

// By this name, package.json gives it a language with wrapped lines and no gutter.
const ADDRESS = vscode.Uri.from({ scheme: "rulewright", path: "Rolls and odds" });

/** @typedef {{title: string, text: string}} Result */

/** @implements {vscode.TextDocumentContentProvider} */
export class Results {
  #text = "Choose Roll or Odds above an action.";
  #latest = new vscode.CancellationTokenSource();
  #changes = /** @type {vscode.EventEmitter<vscode.Uri>} */ (new vscode.EventEmitter());
  onDidChange = this.#changes.event;

  register() {
    return vscode.workspace.registerTextDocumentContentProvider(ADDRESS.scheme, this);
  }

  provideTextDocumentContent() {
    return this.#text;
  }

  /** @param {(cancelled: vscode.CancellationToken) => Promise<Result>} ask */
  async show(ask) {
    // Slow odds must not replace a roll that was asked for since.
    this.#latest.cancel();
    this.#latest = new vscode.CancellationTokenSource();
    const { token } = this.#latest;
    try {
      const progress = { location: vscode.ProgressLocation.Window, title: "Rulewright is working it out" };
      const result = await vscode.window.withProgress(progress, () => ask(token));
      if (!token.isCancellationRequested) await this.#open(result);
    } catch (error) {
      if (!token.isCancellationRequested) vscode.window.showErrorMessage(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Result} result */
  async #open({ title, text }) {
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
