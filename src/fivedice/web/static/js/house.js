// The page that shows the house key, and replaces it.

import { asRefusal, request } from "./api.js";
import { byId, fill } from "./dom.js";
import { linkRow, qrCode } from "./links.js";
import { announce, complain } from "./notices.js";
import { ask } from "./sheet.js";

/** @import { Link } from "./types.js" */

/** @param {"GET" | "POST"} method */
async function showKey(method) {
  try {
    /** @type {Link} */
    const link = await request(method, "/house");
    fill(byId("house-link"), qrCode(link), linkRow(link.link));
    if (method === "POST") announce("The house key has been replaced.");
  } catch (error) {
    complain(asRefusal(error).message);
  }
}

byId("replace").addEventListener("click", () => {
  const question = {
    title: "Replace the house key?",
    text: "This device keeps working. All others, and the link in the terminal, will need the new key.",
    yes: "Replace",
    no: "Keep it",
    danger: true,
  };
  ask(question, () => showKey("POST"));
});
showKey("GET");
