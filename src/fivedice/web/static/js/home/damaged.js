// The page of a game that cannot be replayed.

import { askToDelete } from "../shared/deleting.js";
import { byId } from "../shared/dom.js";

byId("delete").addEventListener("click", () => askToDelete(byId("delete").dataset.game ?? ""));
