// Builds dist/. With --check it writes nothing, and fails if dist/ is not what the source gives.
import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";

const licences = await Promise.all(
  ["preact", "@preact/signals", "marked"].map(
    async (name) => `${name}:\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`,
  ),
);
const notices = `/* This bundle includes @bufbuild/protobuf (Apache-2.0 and BSD-3-Clause; Buf Technologies, Google),
@connectrpc/connect and @connectrpc/connect-web (Apache-2.0; The Connect Authors), and:\n\n${licences.join("\n")}*/`;

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/styles/index.css", out: "app" },
    { in: "static/index.html", out: "index" },
    { in: "static/icon.svg", out: "icon" },
  ],
  loader: { ".html": "copy", ".svg": "copy" },
  footer: { js: notices },
  outdir: "dist",
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  write: false,
});

for (const { path, contents } of outputFiles) {
  if (!process.argv.includes("--check")) {
    await writeFile(path, contents);
  } else if (!(await readFile(path)).equals(contents)) {
    console.error(`dist/${basename(path)} does not match the source: run "npm run build" in clients/web`);
    process.exitCode = 1;
  }
}
