// Shows the page that the address names.

import { Connection } from "./connection.js";
import { showHome } from "./host/home.js";
import { showProofs } from "./host/proofs.js";
import { announceChanges } from "./people/announcements.js";
import { remember } from "./storage.js";
import { TablePage } from "./table/page.js";

const hostToken = new URLSearchParams(location.hash.slice(1)).get("host");
if (hostToken) {
  remember("host", hostToken);
  // The host may well copy the address to a friend.
  history.replaceState(null, "", location.pathname + location.search);
}
addEventListener("hashchange", () => location.hash.startsWith("#host=") && location.reload());

const root = document.getElementById("page");
const table = location.pathname.match(/^\/t\/([^/]+)/)?.[1] ?? null;
const connection = new Connection(table);
if (table) announceChanges(connection);
if (table) new TablePage(root, connection);
else if (location.pathname === "/cards") showProofs(root, connection);
else showHome(root, connection);
