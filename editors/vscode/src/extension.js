// VS Code loads this only in a trusted folder, as package.json asks.
import { statSync } from "node:fs";
import { homedir } from "node:os";
import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";
import { whenMissing, whenRefused } from "./messages.js";
import { complaintOf, placesToLook } from "./program.js";
import { Results } from "./results.js";
import { looksLikeRules } from "./rule-files.js";

const YAML_FILES = { scheme: "file", language: "yaml" };
const [TRY_AGAIN, SET_PATH] = ["Try again", "Set its path"];

const results = new Results();
/** @type {vscode.LogOutputChannel} */
let log;
/** @type {LanguageClient | undefined} */
let client;
/** Why there is no server, until the user has been told. @type {string | undefined} */
let untold;
/** Each start waits for the one before, so that there is never a second server. */
let starting = Promise.resolve();

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  log = vscode.window.createOutputChannel("Rulewright", { log: true });
  context.subscriptions.push(
    log,
    results.register(),
    vscode.commands.registerCommand("rulewright.restart", () => restart(tell)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("rulewright.path") && restart()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => client || restart()),
    vscode.workspace.onDidSaveTextDocument(tellAnAuthor),
    vscode.window.onDidChangeVisibleTextEditors(tellAnAuthor),
  );
  restart();
}

export function deactivate() {
  return starting.then(stop);
}

/** @param {() => unknown} report */
function restart(report = tellAnAuthor) {
  starting = starting.then(async () => {
    untold = undefined;
    await stop();
    untold = await start().catch((error) => `Rulewright could not start: ${error.message}`);
    if (untold) log.info(untold);
    report();
  });
}

async function stop() {
  const stopping = client;
  client = undefined;
  await stopping?.dispose().catch((error) => log.warn(error.message));
}

/** @returns {Promise<string | undefined>} why it could not */
async function start() {
  const setting = vscode.workspace.getConfiguration("rulewright").get("path", "");
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const [searchPath, isWindows] = [process.env.PATH ?? "", process.platform === "win32"];
  const program = placesToLook({ setting, folders, searchPath, home: homedir(), isWindows }).find(isFile);
  if (!program) return whenMissing(setting);
  const complaint = await complaintOf(program);
  if (complaint) {
    log.info(complaint);
    return whenRefused(program, complaint);
  }
  log.info(`Starting ${program}`);
  client = clientOf(program);
  await client.start();
}

/** @param {string} path */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {string} program */
function clientOf(program) {
  /** @type {LanguageClient} */
  const made = new LanguageClient(
    "rulewright",
    "Rulewright",
    { command: program, args: ["lsp"] },
    {
      documentSelector: [YAML_FILES],
      outputChannel: log,
      initializationOptions: { showsResults: true },
      middleware: {
        executeCommand: (command, given) =>
          results.show((token) => made.sendRequest(ExecuteCommandRequest.type, { command, arguments: given }, token)),
      },
    },
  );
  return made;
}

/** Someone who only has other YAML in view is told nothing. */
function tellAnAuthor() {
  const isOurs = (/** @type {vscode.TextEditor} */ { document }) =>
    vscode.languages.match(YAML_FILES, document) && looksLikeRules(document.fileName, document.getText());
  if (untold && vscode.window.visibleTextEditors.some(isOurs)) tell();
}

async function tell() {
  const message = untold;
  untold = undefined;
  const choice = message && (await vscode.window.showErrorMessage(message, TRY_AGAIN, SET_PATH));
  if (choice === TRY_AGAIN) restart(tell);
  if (choice === SET_PATH) vscode.commands.executeCommand("workbench.action.openSettings", "rulewright.path");
}
