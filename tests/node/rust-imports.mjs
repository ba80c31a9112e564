// Which Rust file uses which. A name that a module re-exports is traced to the file that defines it.

import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";

const USE = /^\s*(pub\S* )?use ([^;]+);/gm;

/** For each file, the files whose items it names outside its tests. */
export function rustImports() {
  const modules = new Map(globSync("src/**/*.rs").map(readModule));

  /** The module in which `path`, written in `module`, ends. It is undefined for another crate. */
  function resolve(module, [first, ...rest]) {
    if (first === "crate") return descend("src", rest);
    const isLocal = ["self", "super"].includes(first) || modules.has(`${module}/${first}`);
    return isLocal ? descend(module, [first, ...rest]) : undefined;
  }

  function descend(module, [name, ...rest]) {
    if (name === undefined || name === "*") return module;
    if (name === "self") return descend(module, rest);
    if (name === "super") return descend(module.replace(/\/\w+$/, ""), rest);
    if (modules.has(`${module}/${name}`)) return descend(`${module}/${name}`, rest);
    const origin = modules.get(module).inScope.find((path) => path.at(-1) === name);
    return origin ? resolve(module, origin) : module;
  }

  const filesUsed = (module, used) => used.flatMap((path) => modules.get(resolve(module, path))?.file ?? []);
  return new Map([...modules].map(([module, { file, used }]) => [file, filesUsed(module, used)]));
}

function readModule(file) {
  const [code] = readFileSync(file, "utf8")
    .replace(/\/\/.*/g, "")
    .split(/#\[cfg\(test\)\]\s*mod \w+ \{/);
  const statements = [...code.matchAll(USE)];
  const paths = (isPublic) =>
    statements.filter(([, pub]) => !!pub === isPublic).flatMap(([, , tree]) => expand(tree));
  const inline = code.replace(USE, "").match(/\b(crate|super)(::\w+)+/g) ?? [];
  const module = file.replace(/(\/mod|\/lib)?\.rs$/, "");
  return [
    module,
    { file, used: [...paths(false), ...inline.flatMap(expand)], inScope: [...paths(true), ...paths(false)] },
  ];
}

/** `a::{b, c::D}` gives the paths [a, b] and [a, c, D]. A name given with `as` becomes the path's last part. */
function expand(tree) {
  const innermost = /([\w:]+)::\{([^{}]*)\}/;
  const names = (list) =>
    list
      .split(",")
      .map((name) => name.trim().replace(" as ", "::"))
      .filter(Boolean);
  if (!innermost.test(tree)) return names(tree).map((path) => path.split("::"));
  return expand(
    tree.replace(innermost, (_, prefix, list) => names(list).map((name) => `${prefix}::${name}`)),
  );
}
