// Builds dist/ from the sources and the proto. npm runs it before it packs this folder, or installs it by path.

import { execSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** Without the settings of the npm that called us, which are about another project. npm pack owns standard output. */
function run(command) {
  const foreign = /^npm_config_(local_prefix|prefix|global|omit|dry_run|install_links|json|save.*)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name)));
  execSync(command, { env, stdio: ["ignore", 2, 2] });
}

// An install by path links to this folder, and brings none of what it needs.
if (!existsSync("node_modules/typescript")) run("npm install --include=dev --ignore-scripts --no-audit --no-fund --silent");

for (const folder of ["dist", "generated"]) rmSync(folder, { recursive: true, force: true });
const flags = "--longs=Number --enums=String --defaults --includeComments --importFileExtension=.js --grpcLib=@grpc/grpc-js";
run(`npx --no -- proto-loader-gen-types ${flags} -I ../../proto --outDir=generated starcert_proto/v1/certifier.proto`);
run("npx --no -- tsc");
cpSync("../../proto/starcert_proto/v1", "dist/starcert_proto/v1", {
  recursive: true,
  filter: (path) => path.endsWith("v1") || path.endsWith(".proto"),
});
cpSync("../../LICENSE", "dist/LICENSE");
