// Joins the page's modules into plain scripts, which a page opened from disk can load too.
import { build } from "esbuild";

const usual = { bundle: true, minify: true, target: "es2022", outdir: process.argv[2] };
await build({ ...usual, entryPoints: ["js/book.js", "js/editor.js", "js/search.js"] });
await build({ ...usual, entryPoints: ["js/worker.js"], format: "esm", external: ["node:*", "ws"] });
