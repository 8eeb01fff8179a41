// The page of a game that cannot be replayed.

import { askToDelete } from "./deleting.js";
import { byId } from "./dom.js";

byId("delete").addEventListener("click", () => askToDelete(byId("delete").dataset.game ?? ""));
