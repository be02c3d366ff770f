// Serves a built site on 127.0.0.1 under a sub-path, as GitHub Pages would.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const [folder = "dist", port = "4173"] = process.argv.slice(2);
const BASE = "/some/where/";
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".wasm": "application/wasm" };

createServer(async (request, response) => {
  const path = normalize(new URL(request.url, "http://127.0.0.1").pathname);
  try {
    if (!path.startsWith(BASE)) throw new Error("outside the site");
    const file = join(folder, path.slice(BASE.length) || "index.html");
    const body = await readFile(file);
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain; charset=utf-8" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}).listen(Number(port), "127.0.0.1");
