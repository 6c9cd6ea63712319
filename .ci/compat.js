// Checks the themes' CSS and scripts against browser-compat-data.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { chrome: 100, firefox: 115, safari: 15, safari_ios: 15 };
const SYNTAX = 2021; // the last edition of JavaScript that all of those parse

// What may be used although some lack it, and why.
const ALLOWED = {
  "light-dark()": "the build rewrites it",
  ":focus-visible": "the browser's own outline remains",
  "accent-color": "controls keep the system's colour",
  "box-decoration-break": "only rounds the ends of a wrapped highlight",
  cursor: "a touch screen has none",
  rx: "only rounds corners",
};

function lacking({ support }) {
  const has = (browser) =>
    [support[browser] ?? []].flat().some((entry) => {
      const since = Number.parseFloat(String(entry.version_added).replace("≤", ""));
      const isPlain = !(entry.flags || entry.prefix || entry.alternative_name);
      const isKept = !entry.version_removed || entry.partial_implementation;
      return isPlain && isKept && since <= OLDEST[browser];
    });
  return Object.keys(OLDEST).filter((browser) => !has(browser));
}

// Every feature under `tree`, by its own name.
function byName(tree, found = new Map()) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    const key = name.replace(/_static$/, "").replace(/^(.*)_event$/, "on$1");
    if (feature.__compat) found.set(key, [...(found.get(key) ?? []), feature]);
    byName(feature, found);
  }
  return found;
}

const types = byName(data.css.types);
const UNITS = [
  [/^d(vh|vw|vmin|vmax|vi|vb)$/, "viewport_percentage_units_dynamic"],
  [/^[sl](vh|vw|vmin|vmax|vi|vb)$/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

// Each use is a name, a line, and the features that it could be.
function usesInStyle(text) {
  const uses = [];
  const tree = css.parse(text, { positions: true, parseCustomProperty: true });
  css.walk(tree, function (node) {
    const use = (name, ...features) => uses.push([name, node.loc?.start.line, features]);
    const { properties, selectors, "at-rules": atRules } = data.css;
    const property = this.declaration?.property;
    // Only Chromium prints a book, and a feature under `@supports` has been asked about.
    if (node.type === "Atrule" && ["page", "supports"].includes(node.name)) return css.walk.skip;
    if (node.type === "Atrule" && css.generate(node).startsWith("@media print{"))
      return css.walk.skip;
    if (node.type === "Atrule") use(`@${node.name}`, atRules[node.name]);
    if (node.type === "FeatureRange") use("a range query", atRules.media.range_syntax);
    if (node.type === "Rule" && this.rule) use("nesting", selectors.nesting);
    if (node.type.startsWith("Pseudo")) use(`:${node.name}`, selectors[node.name]);
    if (node.type === "Declaration") use(node.property, properties[node.property]);
    if (node.type === "Function") use(`${node.name}()`, ...(types.get(node.name) ?? []));
    if (node.type === "Identifier" && property) {
      const feature =
        properties[property]?.[node.name] ?? data.css.types.global_keywords[node.name];
      use(`${property}: ${node.name}`, feature);
    }
    if (node.type === "Operator" && node.value === "/" && property === "content") {
      use("content: … / …", properties.content.alt_text);
    }
    if (node.type === "Dimension") {
      const unit = UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? node.unit;
      use(node.unit, data.css.types.length[unit]);
    }
  });
  return uses;
}

// A script has no types, so a name passes if anything of that name is supported.
const members = byName({ api: data.api, builtins: data.javascript.builtins });

function usesInScript(text) {
  const uses = [];
  const tree = parse(text, { ecmaVersion: SYNTAX, locations: true });
  const own = new Set();
  full(tree, (node) => {
    if (node.type === "ObjectExpression") for (const { key } of node.properties) own.add(key?.name);
    if (/Declarat/.test(node.type)) own.add(node.id?.name);
  });
  full(tree, (node) => {
    const use = (name, ...features) => uses.push([name, node.loc.start.line, features]);
    const owner = node.object?.property?.name ?? node.object?.name;
    if (node.type === "MemberExpression" && !node.computed) {
      const { name } = node.property;
      const known = data.javascript.builtins[owner]?.[name];
      const isOwn = own.has(name) || ["chalkup", "dataset", "style"].includes(owner);
      if (known || !isOwn) use(`.${name}`, ...(known ? [known] : (members.get(name) ?? [])));
    }
    if (node.callee?.name && !own.has(node.callee.name)) {
      use(node.callee.name, data.api[node.callee.name] ?? data.api.Window[node.callee.name]);
    }
    if (typeof node.value !== "string" && !node.regex && !node.quasis) return;
    const source = text.slice(node.start, node.end);
    const { lookbehind_assertion } = data.javascript.regular_expressions;
    if (/\(\?<[=!]/.test(source)) use("a lookbehind", lookbehind_assertion);
    for (const [, name] of node.regex ? [] : source.matchAll(/:([a-z-]+)\(/g)) {
      use(`:${name} in a script`, data.css.selectors[name]);
    }
  });
  return uses;
}

for (const folder of process.argv.slice(2)) {
  for (const name of readdirSync(folder, { recursive: true })) {
    const usesIn = { css: usesInStyle, js: usesInScript }[name.split(".").pop()];
    for (const [use, line, features] of usesIn?.(readFileSync(`${folder}/${name}`, "utf8")) ?? []) {
      const gaps = features.filter((one) => one?.__compat).map((one) => lacking(one.__compat));
      const isAllowed = use in ALLOWED || use.split(": ")[0] in ALLOWED;
      if (isAllowed || !gaps.length || gaps.some((browsers) => !browsers.length)) continue;
      const browsers = gaps[0].map((browser) => `${browser} ${OLDEST[browser]}`).join(", ");
      console.error(`${folder}/${name}:${line}: ${use} is not in ${browsers}`);
      process.exitCode = 1;
    }
  }
}
