// Tries the packed extension, with stand-ins for VS Code and for gamedef. `npm test` packs it first.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const Module = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");

const top = fs.mkdtempSync(path.join(os.tmpdir(), "gamedef-vsix-"));
after(() => fs.rmSync(top, { recursive: true }));
execFileSync("python3", ["-m", "zipfile", "-e", path.join(__dirname, "gamedef.vsix"), top]);
const packed = path.join(top, "extension");

function load(standIns) {
  const usual = Module._load;
  Module._load = (name, ...rest) => standIns[name] ?? usual(name, ...rest);
  try {
    delete require.cache[require.resolve(packed)];
    return require(packed);
  } finally {
    Module._load = usual;
  }
}

/** It notes that it was run, in a file beside it. */
function install(name, script = "") {
  const file = path.join(top, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n: > "$0.ran"\n${script}`, { mode: 0o755 });
  return file;
}

/** Opens a file in a folder, and gives the program that is then started, or else what the user is told. */
function open(name, { setting = "", isTrusted = true, searchPath = "" } = {}) {
  const folder = { uri: { fsPath: path.join(top, name) } };
  fs.mkdirSync(folder.uri.fsPath, { recursive: true });
  process.env.PATH = searchPath;
  return new Promise((resolve) => {
    const workspace = {
      isTrusted,
      workspaceFolders: [folder],
      textDocuments: [{ getText: () => "# A game.\ngamedef: 1\n" }],
      getConfiguration: () => ({ get: () => setting }),
    };
    const vscode = {
      workspace: new Proxy(workspace, { get: (own, key) => own[key] ?? (() => {}) }),
      commands: { registerCommand() {} },
      languages: { match: () => true },
      window: { showWarningMessage: resolve },
    };
    class LanguageClient {
      constructor(_, { command }) {
        this.start = () => resolve(command);
      }
    }
    load({ vscode, "vscode-languageclient/node": { LanguageClient } }).activate({ subscriptions: [] });
  });
}

const shared = install("shared/gamedef");
const searchPath = path.dirname(shared);

test("the package holds all that it loads", () => {
  const vscode = new Proxy({}, { get: () => class {} });
  assert.equal(typeof load({ vscode }).activate, "function");
});

test("the setting comes first, then the folder's .venv, then the PATH", async () => {
  const [own, named] = [install("game/.venv/bin/gamedef"), install("clone/.venv/bin/gamedef")];
  assert.equal(await open("game", { searchPath, setting: named }), named);
  assert.equal(await open("game", { searchPath, setting: "../clone" }), named);
  assert.equal(await open("game", { searchPath }), own);
  assert.equal(await open("bare", { searchPath }), shared);
});

test("an untrusted folder's program is never run", async () => {
  const theirs = install("theirs/.venv/bin/gamedef");
  for (const way of [{}, { setting: ".venv" }, { searchPath: path.dirname(theirs) }]) {
    assert.match(await open("theirs", { isTrusted: false, ...way }), /only if you trust/);
  }
  assert.equal(await open("theirs", { isTrusted: false, searchPath }), shared);
  assert.ok(fs.existsSync(`${shared}.ran`) && !fs.existsSync(`${theirs}.ran`));
});

test("the user is told why it can't start", async () => {
  assert.match(await open("bare"), /was not found\. Install it/);
  assert.match(await open("bare", { searchPath, setting: "gone" }), /was not found in gone\./);
  install("lacking/.venv/bin/gamedef", "echo 'Error: It needs pygls.' >&2; exit 2");
  assert.match(await open("lacking"), /says: It needs pygls\.$/);
});
