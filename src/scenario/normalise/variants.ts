// Of the variants of a snippet in several languages, keeps the one that will run. Afterwards `language` is `Java`,
// `JavaScript` (the older dialect) or absent (modern JavaScript).
import type { Report } from '../../diagnostics/report.ts';
import { tagOf, type Shape } from '../language/declare.ts';
import { LANGUAGE } from '../language/index.ts';
import type { XmlElement } from '../xml/tree.ts';

const SNIPPET_TAGS = new Set(
  Object.entries<Shape>(LANGUAGE).flatMap(([kind, { content }]) => (content === 'code' ? [tagOf(kind)] : [])),
);
/** Each of these is a snippet of its own, so a site may have many in one language. */
const REPEATABLE = ['Code', 'ReceiverIdRef', 'PerceiverIdRef', 'ResourceRef', 'ResourceIdRef'];

interface Site {
  readonly parent: XmlElement;
  readonly variants: XmlElement[];
}

function languageOf(snippet: XmlElement): string | undefined {
  const words = snippet.get('language')?.toLowerCase().match(/\S+/g);
  return words?.sort().join(' ');
}

const isJavaScript = (snippet: XmlElement): boolean => languageOf(snippet)?.endsWith('javascript') === true;
const runsAsJava = (snippet: XmlElement): boolean => languageOf(snippet)?.split(' ').includes('java') === true;

function sitesOf(parent: XmlElement): Site[] {
  if (!parent.children.some(({ name }) => SNIPPET_TAGS.has(name))) return [];
  const sites = new Map<string, Site>();
  let branch = 0;
  for (const child of parent.children) {
    if (child.name === 'THEN') branch++;
    // `BeliefEntityType` is code in a rule, and a declaration in an agent type.
    if (!SNIPPET_TAGS.has(child.name) || child.attributes.has('name')) continue;
    const key = child.name === 'ELSE-IF' ? `ELSE-IF ${branch}` : child.name;
    if (!sites.has(key)) sites.set(key, { parent, variants: [] });
    sites.get(key)?.variants.push(child);
  }
  return [...sites.values()];
}

/** The variants in the language that wins. A language that is not known stays in, for the check to refuse. */
function winners(variants: readonly XmlElement[], prefersJavaScript: boolean): XmlElement[] {
  const written = variants.filter((variant) => !variant.text.isBlank && languageOf(variant) !== 'php');
  const [javaScript, java] = [written.filter(isJavaScript), written.filter(runsAsJava)];
  const [preferred, other] = prefersJavaScript ? [javaScript, java] : [java, javaScript];
  const old = preferred.length > 0 ? preferred : other;
  return written.filter((variant) => old.includes(variant) || !(isJavaScript(variant) || runsAsJava(variant)));
}

function single(candidates: readonly XmlElement[], report: Report): XmlElement[] {
  const modern = candidates.filter((candidate) => languageOf(candidate) === undefined);
  for (const extra of modern.slice(1)) {
    report.error(extra.at, { code: 'repeated-element', message: `There may be only one <${extra.name}> here` });
  }
  if (modern.length > 0) return [modern[0]];
  // Where two are labelled with both languages, the first is the Java one, and both would run as JavaScript.
  const isShared = (candidate: XmlElement): boolean => languageOf(candidate) === 'java javascript';
  const chosen = candidates.every(isShared) ? candidates.slice(-1) : candidates.slice(0, 1);
  for (const twin of candidates) {
    if (twin === chosen[0] || isShared(twin) || languageOf(twin) !== languageOf(chosen[0])) continue;
    report.warning(twin.at, {
      code: 'repeated-element',
      message: `This second <${twin.name}> in one language is not run`,
    });
  }
  return chosen;
}

export function chooseVariants(scenario: XmlElement, report: Report): void {
  const sites: Site[] = [];
  scenario.walk((element) => {
    for (const site of sitesOf(element)) sites.push(site);
  });
  const written = sites
    .map(({ variants }) => variants.filter(({ text }) => !text.isBlank))
    .filter((all) => all.length > 0);
  const prefersJavaScript = 2 * written.filter((variants) => variants.some(isJavaScript)).length > written.length;
  for (const { parent, variants } of sites) {
    const candidates = winners(variants, prefersJavaScript);
    const kept = new Set(REPEATABLE.includes(variants[0].name) ? candidates : single(candidates, report));
    if (kept.size === 0 && variants.some(({ text }) => !text.isBlank)) {
      report.error(variants[0].at, {
        code: 'unsupported',
        message: 'PHP code cannot be run',
        hint: 'Add a JavaScript variant.',
      });
    }
    // An empty ELSE-IF holds, and its THEN must not pass to the condition before it.
    if (kept.size === 0 && variants[0].name === 'ELSE-IF') kept.add(variants[0]);
    const dropped = new Set(variants.filter((variant) => !kept.has(variant)));
    parent.children = parent.children.filter((child) => !dropped.has(child));
    for (const variant of kept) if (isJavaScript(variant)) variant.set('language', 'JavaScript');
  }
}
