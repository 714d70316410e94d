// Bundles the page into the server's crate, with the licence of each package that goes into it.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const assets = "../crates/cardc-studio/assets";

const { metafile } = await build({
  entryPoints: { studio: "src/main.tsx" },
  outdir: assets,
  bundle: true,
  minify: true,
  metafile: true,
  target: ["chrome111", "firefox115", "safari16.4"],
  banner: { js: "// Built from studio/ by `npm run build`. It holds CodeMirror and Preact: see licences.txt." },
});

const inputs = Object.keys(metafile.inputs);
const packages = new Set(inputs.flatMap((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
const notices = [...packages]
  .sort()
  .map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
writeFileSync(`${assets}/licences.txt`, notices.join(`\n${"-".repeat(80)}\n\n`));

for (const file of ["index.html", "icon.svg"]) copyFileSync(`src/${file}`, `${assets}/${file}`);
