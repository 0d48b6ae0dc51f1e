// Starts `gamedef lsp` once one of gamedef's files is open. The server does the rest.

const { execFile } = require("node:child_process");
// biome-ignore lint/correctness/noUnresolvedImports: the editor provides it
const { commands, ConfigurationTarget, languages, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { isInside, programs } = require("./program.js");

const YAML = { scheme: "file", pattern: "**/*.{yaml,yml}" };
const SHEETS_AND_LISTS = { scheme: "file", pattern: "**/*.{csv,tsv,txt,dec}" };
const FIRST_KEY = /^\W*gamedef["']?\s*:/m;

let client;
let hasTried = false;

function activate(context) {
  context.subscriptions.push(
    commands.registerCommand("gamedef.restart", restart),
    workspace.onDidOpenTextDocument(startFor),
    // A new file is not gamedef's until its first line is typed.
    workspace.onDidChangeTextDocument(({ document }) => languages.match(YAML, document) && startFor(document)),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("gamedef") && restart()),
    workspace.onDidGrantWorkspaceTrust(restart),
  );
  workspace.textDocuments.forEach(startFor);
}

async function deactivate() {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function restart() {
  await deactivate();
  hasTried = false;
  workspace.textDocuments.forEach(startFor);
}

async function isOurs(document) {
  if (languages.match(YAML, document)) return FIRST_KEY.test(document.getText());
  if (!languages.match(SHEETS_AND_LISTS, document)) return false;
  for (const file of await workspace.findFiles(YAML.pattern, "**/{.*,venv,node_modules}/**", 200)) {
    if (FIRST_KEY.test(await workspace.fs.readFile(file).then(String, () => ""))) return true;
  }
  return /^for:/.test(document.getText()); // a deck list for a shipped game
}

async function startFor(document) {
  // It is asked again after the wait, in which another file may have started the server.
  if (hasTried || !(await isOurs(document)) || hasTried) return;
  hasTried = true;
  const folder = workspace.getWorkspaceFolder(document.uri) ?? workspace.workspaceFolders?.[0];
  const setting = workspace.getConfiguration("gamedef", folder).get("path").trim();
  const found = programs(setting, folder?.uri.fsPath);
  const untrusted = workspace.isTrusted ? [] : (workspace.workspaceFolders ?? []);
  const command = found.find((program) => !untrusted.some(({ uri }) => isInside(program, uri.fsPath)));
  if (!command && found.length) {
    return ask("gamedef is installed inside this folder, so it checks your game only if you trust the folder.", TRUST);
  }
  if (!command) {
    const where = setting ? ` in ${setting}` : "";
    const advice = "Install it as its README says. Then choose the folder that you installed it in.";
    return ask(`Your game can't be checked, because gamedef was not found${where}. ${advice}`, CHOOSE, RETRY);
  }
  const failure = await whyItFails(command);
  if (failure) return ask(`Your game can't be checked, because ${command} says: ${failure}`, CHOOSE, RETRY);
  const options = { documentSelector: [YAML, SHEETS_AND_LISTS], workspaceFolder: folder };
  client = new LanguageClient("gamedef", { command, args: ["lsp"] }, options);
  await client.start();
}

/** A trial with no input. Left to itself, the client would try five times and tell of a broken connection. */
function whyItFails(command) {
  return new Promise((resolve) => {
    execFile(command, ["lsp"], { timeout: 60_000 }, (error, _, said) => {
      const advice = said.includes("No such command") ? " It is too old for editors, so upgrade it." : "";
      resolve(error && (said.split("Error: ").at(-1).trim() || error.message) + advice);
    }).stdin.end();
  });
}

const RETRY = { title: "Try again", run: restart };
const TRUST = { title: "Manage trust", run: () => commands.executeCommand("workbench.trust.manage") };
const CHOOSE = {
  title: "Choose gamedef's folder",
  async run() {
    const chosen = await window.showOpenDialog({ title: this.title, canSelectFolders: true, canSelectFiles: false });
    if (!chosen) return;
    const settings = workspace.getConfiguration("gamedef");
    if (settings.get("path") === chosen[0].fsPath) return restart();
    const target = settings.inspect("path").workspaceValue ? "Workspace" : "Global";
    await settings.update("path", chosen[0].fsPath, ConfigurationTarget[target]);
  },
};

async function ask(message, ...buttons) {
  await (await window.showWarningMessage(message, ...buttons))?.run();
}

module.exports = { activate, deactivate };
