// The smaller pieces of scenarios, as XML.
import { eachStep, printedBy, problemsOf } from './scenario.ts';

export const snippet = (tag, text, language, attributes = '') =>
  `<${tag} ${attributes}${language ? ` language="${language}"` : ''}><![CDATA[${text}]]></${tag}>`;

export const value = (text, language) => snippet('ValueExpr', text, language);
export const slot = (property, text, language) => `<Slot property="${property}">${value(text, language)}</Slot>`;
export const attribute = (name, type = 'Integer', more = '') => `<Attribute name="${name}" type="${type}" ${more}/>`;
export const global = (name, type = 'Integer', more = '') =>
  `<GlobalVariable name="${name}" dataType="${type}" ${more}/>`;
export const MANY = 'upperMultiplicity="unbounded"';

/** `signature` is `name(parameter:Type, ...):Result`. */
export function declaredFunction(signature, body, language, tag = 'Function', more = '') {
  const [, name, list, result = 'void'] = /^(\w+)\((.*)\)(?::(.+))?$/.exec(signature);
  const parameters = (list.match(/\w+:\w+/g) ?? []).map((each) => each.split(':'));
  const declarations = parameters.map(([each, type]) => `<Parameter name="${each}" type="${type}"/>`).join('');
  return `<${tag} name="${name}" resultType="${result}" ${more}>${declarations}${snippet('Body', body, language)}</${tag}>`;
}

export const enumeration = (name, ...literals) =>
  `<Enumeration name="${name}">${literals.map((each) => `<EnumerationLiteral>${each}</EnumerationLiteral>`).join('')}</Enumeration>`;

const wrapping =
  (tag) =>
  (...children) =>
    `<${tag}>${children.join('\n')}</${tag}>`;
export const [always, then, otherwise] = ['DO', 'THEN', 'ELSE'].map(wrapping);
export const [updates, agentUpdates, events] = ['UPDATE-ENV', 'UPDATE-AGT', 'SCHEDULE-EVT'].map(wrapping);

/** A statement that prints its operands, with spaces between them. */
export const log = (operands) => snippet('Code', `Sim.log(${operands})`);

/** An exogenous type and its first event. */
export const once = (name, step = 1, more = '') => ({
  type: `<ExogenousEventType name="${name}" ${more}/>`,
  event: `<ExogenousEvent type="${name}" occurrenceTime="${step}"/>`,
});

/** What some statements print when they run in each step of a scenario. */
export const output = (statements, language, parts = {}) =>
  printedBy({ ...parts, rules: [parts.rules ?? [], eachStep(statements, language)].flat() });

/** The only problem that a scenario has. */
export async function problemOf(parts) {
  const problems = await problemsOf(parts);
  expect(problems.map(({ message }) => message)).toHaveLength(1);
  return problems[0];
}
