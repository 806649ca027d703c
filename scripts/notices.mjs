// The licence notices of the packages that a bundle contains.
import { readFileSync, readdirSync } from 'node:fs';

/** Its full text would add 11 kB to every page. */
const APACHE = 'Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0';

function licenceOf(folder) {
  const { name, license, licenses, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const kind = license ?? licenses?.[0].type;
  // Hundreds of small packages under one licence.
  if (name.startsWith('@stdlib/')) return { name: '@stdlib/*', text: `Copyright (c) The Stdlib Authors. ${APACHE}` };
  if (name === 'crc-32') return { name, text: `Copyright (C) 2014-present SheetJS LLC. ${APACHE}` };
  const file = readdirSync(folder).find((each) => /^licen[sc]e/i.test(each));
  return {
    name,
    text: file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : `${kind} licence, by ${author?.name ?? author}`,
  };
}

/** `metafile` is esbuild's, or one of its outputs. */
export function noticesFor(metafile) {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const licences = new Map(['.', ...new Set(folders)].map(licenceOf).map(({ name, text }) => [name, text]));
  // Terms that several packages have word for word stand once, under the copyright lines of them all.
  const byTerms = new Map();
  for (const [name, text] of licences) {
    const start = Math.max(0, text.search(/Permission is hereby granted/));
    const [heading, terms] = [`${name}\n\n${text.slice(0, start)}`, text.slice(start)];
    const words = terms.replace(/\s+/g, ' ');
    byTerms.set(words, `${heading}${byTerms.get(words) ?? terms}`);
  }
  return `${[...byTerms.values()].join('\n\n---\n\n')}\n`;
}
