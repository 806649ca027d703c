// The declaration as the manual's language reference.
import { tagOf, type AttributeShape, type Attributes, type Shape } from './declare.ts';

type Chapters = Readonly<Record<string, Readonly<Record<string, Shape>>>>;

const INTRODUCTION = `# Language reference

<!-- Generated from src/scenario/language by \`npm run generate\`. -->

Every element and attribute of AORSL as aorsim reads it. [Writing rules](rules.md) says what code can use and in what
order things happen; [Old files](old-files.md) has the older spellings.

- Children may come in any order. After a child's name, \`?\` means at most one, \`*\` any number and \`+\` at least one.
- An attribute in **bold** is required.
- Fixed values may be in any letter case, and a literal other than text may have spaces around it.
- Where a type says "or expression", text that is not a number is JavaScript.
- Where one tag has several forms, the heading tells them apart in brackets.`;

const CONTENT = { text: 'It holds text.', markup: 'It holds text or XHTML.' };
/** In characters. A longer list of fixed values gets a paragraph of its own. */
const LONG_TYPE = 300;

const heading = (kind: string): string => kind.replace(/\/(.*)/, ' ($1)');
const anchor = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
const cell = (text = ''): string => text.replaceAll('|', '\\|');

function table(attributes: readonly (readonly [string, AttributeShape])[]): string[] {
  const isLong = ([, { type }]: (typeof attributes)[number]): boolean => type.name.length > LONG_TYPE;
  const rows = attributes.map((entry) => {
    const [name, { type, isRequired, default: fallback, unit, doc }] = entry;
    const cells = [
      isRequired ? `**\`${name}\`**` : `\`${name}\``,
      isLong(entry) ? 'see below' : type.name,
      fallback,
      unit,
      doc,
    ];
    return `| ${cells.map((each) => cell(each)).join(' | ')} |`;
  });
  const head = ['| Attribute | Type | Default | Unit | Meaning |', '|---|---|---|---|---|'];
  return rows.length === 0
    ? []
    : [
        [...head, ...rows].join('\n'),
        ...attributes.filter(isLong).map(([name, { type }]) => `\`${name}\` is one of: ${type.name}.`),
      ];
}

function section(
  kind: string,
  { doc, attributes, children, content }: Shape,
  groups: Readonly<Record<string, Attributes>>,
): string[] {
  const used = Object.entries(groups).filter(([, group]) =>
    Object.entries(group).every(([name, each]) => attributes[name] === each),
  );
  const own = Object.entries(attributes).filter(([name]) => !used.some(([, group]) => name in group));
  const links = Object.entries(children).map(
    ([child, occurs]) =>
      `[${tagOf(child)}](#${anchor(heading(child))})${occurs === '1' ? '' : occurs.replace('*', '\\*')}`,
  );
  return [
    `### ${heading(kind)}`,
    content && content !== 'code' ? `${doc} ${CONTENT[content]}` : doc,
    ...table(own),
    ...(used.length > 0
      ? [`It takes the ${used.map(([title]) => `[${title.toLowerCase()}](#${anchor(title)})`).join(' and the ')}.`]
      : []),
    ...(links.length > 0 ? [`Children: ${links.join(', ')}`] : []),
  ];
}

/** `groups` are attributes that many elements share, which are listed once. */
export function referencePage(chapters: Chapters, groups: Readonly<Record<string, Attributes>>): string {
  const titles = [...Object.keys(chapters), 'Shared attributes'];
  const paragraphs = [
    INTRODUCTION,
    `Chapters: ${titles.map((title) => `[${title}](#${anchor(`Chapter: ${title}`)})`).join(' · ')}`,
    ...Object.entries(chapters).flatMap(([title, shapes]) => [
      `## Chapter: ${title}`,
      ...Object.entries(shapes).flatMap(([kind, shape]) => section(kind, shape, groups)),
    ]),
    '## Chapter: Shared attributes',
    ...Object.entries(groups).flatMap(([title, group]) => [`### ${title}`, ...table(Object.entries(group))]),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
