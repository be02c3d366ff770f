// Packs dist/ into dist/setpoint.html, which works from file:// with no network.
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { extname, join, sep } from "node:path";
import { gzipSync } from "node:zlib";

const DIST = "dist";
const TYPES = /** @type {Record<string, string>} */ ({ ".js": "text/javascript", ".wasm": "application/wasm" });

const paths = readdirSync(DIST, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll(sep, "/"))
  .filter((path) => extname(path) !== ".html" && statSync(join(DIST, path)).isFile());
const packed = paths.map((path) => [path, TYPES[extname(path)] ?? "text/plain", gzipSync(readFileSync(join(DIST, path))).toString("base64")]);
const [glue, wasm] = [".js", ".wasm"].map((ending) => paths.find((path) => path.startsWith("setpoint-web") && path.endsWith(ending)));

const loader = `<script type="module">
const files = (window.setpointFiles = {});
for (const [path, type, base64] of ${JSON.stringify(packed)}) {
  const gzipped = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]);
  const bytes = await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  files[path] = URL.createObjectURL(new Blob([bytes], { type }));
}
await (await import(files["${glue}"])).default({ module_or_path: files["${wasm}"] });
</script>`;

const page = readFileSync(join(DIST, "index.html"), "utf8").replace(/<link rel="(module)?preload"[^>]*>/g, "");
const trunkLoader = /<script type="module"[^>]*>\s*import init[^]*?<\/script>/;
if (!glue || !wasm || !trunkLoader.test(page)) throw new Error("dist/ is not laid out as this script expects");
writeFileSync(join(DIST, "setpoint.html"), page.replace(trunkLoader, () => loader));
