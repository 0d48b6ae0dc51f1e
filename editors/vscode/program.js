// Finds the gamedef program on this computer.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const [BIN, NAME] = process.platform === "win32" ? ["Scripts", "gamedef.exe"] : ["bin", "gamedef"];

/** Every program that could be meant, best first. A setting is never passed over for another gamedef. */
function programs(setting, folder, searchPath = process.env.PATH ?? "") {
  const inside = (place) => [".venv", "venv", ""].map((environment) => path.join(place, environment, BIN, NAME));
  if (setting) {
    const named = path.resolve(folder ?? os.homedir(), setting.replace(/^~(?=$|[\\/])/, os.homedir()));
    return [named, path.join(named, NAME), ...inside(named)].filter(isProgram);
  }
  // A relative entry would mean whichever folder is open.
  const onPath = searchPath.split(path.delimiter).filter(path.isAbsolute);
  return [...(folder ? inside(folder) : []), ...onPath.map((place) => path.join(place, NAME))].filter(isProgram);
}

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** By its own path, or by where its links lead. */
function isInside(file, folder) {
  return [(same) => same, fs.realpathSync].some((seen) => {
    const route = path.relative(seen(folder), seen(file));
    return route.split(path.sep)[0] !== ".." && !path.isAbsolute(route);
  });
}

module.exports = { isInside, programs };
