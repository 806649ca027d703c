// The facts about a scenario's code, gathered once between checking and generating. Mistakes in the code are left to
// the generator, which reports them in their context.
import { Report } from '../diagnostics/report.ts';
import type { SourceText } from '../diagnostics/source.ts';
import { childrenOf, textOf, type Element } from '../scenario/element.ts';
import type { Shape } from '../scenario/language/declare.ts';
import { LANGUAGE } from '../scenario/language/index.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../scenario/language/instances.ts';
import { code, isExpression, readNumber } from '../scenario/language/values.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { keyOf } from '../scenario/tables/layout.ts';
import type { FunctionElement } from '../scenario/types.ts';
import { dialectOf, type Dialect } from './dialect.ts';
import { Effects } from './effects.ts';
import { isTooDeep } from './nesting.ts';
import { parseSnippet } from './syntax.ts';
import { usesInJava, usesInJavaScript, type Use } from './uses.ts';

export const FUNCTIONS = ['Function', 'GridCellFunction', 'GlobalFunction', 'SubjectiveFunction'];
/** Text by their declaration, but code where the property that they are for is a number or a colour. */
const MAYBE_CODE = ['value', 'initialValue', 'itemValue', 'color'];
/** The elements that write the property which they name, unless they are part of what makes an object. */
const WRITERS = ['Slot', 'SelfBeliefSlot', 'Increment', 'Decrement', 'Rate'];
const MAKERS: readonly string[] = [...SINGLE_KINDS, ...PLURAL_KINDS];

function codeAttributesOf(element: Element): SourceText[] {
  const shape: Shape = LANGUAGE[element.kind];
  return Object.entries<unknown>(element.attributes).flatMap(([name, value]) => {
    const mayBeCode = MAYBE_CODE.includes(name) && typeof value === 'string' && typeof readNumber(value) !== 'number';
    const isCode = isExpression(value) || shape.attributes[name].type === code || mayBeCode;
    return (isCode && textOf(element, name)) || [];
  });
}

function usesOfCode(text: SourceText, dialect: Dialect, isExpression: boolean): Use[] {
  const unheard = new Report();
  if (dialect === 'Java') return isTooDeep(text, unheard) ? [] : usesInJava(text.value);
  const syntax = parseSnippet(text, isExpression, dialect === 'modern', unheard);
  return syntax ? usesInJavaScript(syntax) : [];
}

/** What scripts do, and what the columns of tables may give to new objects. A package may go through any object's keys. */
function usesInFiles({ scripts, tables }: Scenario): Use[] {
  const columns = [...tables.values()].flatMap((table) => table?.columns ?? []);
  const filled = Object.keys(LANGUAGE.PhysicalAgents.attributes).filter((name) =>
    columns.some((each) => keyOf(each.name) === keyOf(name)),
  );
  return [
    ...filled.map((member): Use => ({ kind: 'initialise', owner: null, member })),
    ...scripts.modules.flatMap(({ code }): Use[] =>
      typeof code === 'string' ? [{ kind: 'list', owner: null, member: null }] : usesOfCode(code, 'modern', false),
    ),
  ];
}

export class Analysis {
  /** Of all code together, and of the elements that stand for assignments and calls. */
  readonly effects: Effects;
  hasOldJavaScript = false;
  private readonly byText = new Map<SourceText, readonly Use[]>();
  private readonly byElement = new Map<Element, readonly Use[]>();
  private readonly functions: FunctionElement[] = [];
  /** Of the scripts, and of the columns of tables. */
  readonly usesInFiles: readonly Use[];

  constructor(scenario: Scenario) {
    const { root } = scenario;
    const sections = root.children.filter(({ kind }) => kind !== 'UserInterface');
    this.usesInFiles = usesInFiles(scenario);
    this.effects = new Effects([...sections.flatMap((section) => this.visit(section, root)), ...this.usesInFiles]);
  }

  /** Of one piece of code. */
  usesIn(text: SourceText | undefined): readonly Use[] {
    return (text && this.byText.get(text)) ?? [];
  }

  /** Of an element's attributes and text, without its children. */
  usesAt(element: Element): readonly Use[] {
    return this.byElement.get(element) ?? [];
  }

  /** Of expressions in attributes, and of the declared functions that they call. `subject` names their object. */
  effectsOf(texts: readonly SourceText[], subject: string): Effects {
    const followed = new Set<string>();
    const expand = (use: Use): Use[] => {
      const callees = this.calleesOf(use, subject);
      const key = `${use.owner}.${use.member}`;
      if (callees.length === 0) return [use];
      if (followed.has(key)) return [];
      followed.add(key);
      return callees.flatMap((callee) => this.usesOfCall(callee, use.owner)).flatMap(expand);
    };
    return new Effects(texts.flatMap((text) => this.usesIn(text)).flatMap(expand));
  }

  /** The subject may be of any type, so every function of that name counts. */
  private calleesOf({ kind, owner, member }: Use, subject: string): FunctionElement[] {
    if (kind !== 'call' || (owner !== 'Global' && owner !== subject)) return [];
    return this.functions.filter(
      (each) => each.attributes.name === member && (each.kind === 'GlobalFunction') === (owner === 'Global'),
    );
  }

  /** As the caller sees them: `this` is whom it has called, and a parameter may be anything. */
  private usesOfCall(callee: FunctionElement, receiver: string | null): Use[] {
    const parameters = childrenOf(callee, 'Parameter').map(({ attributes }) => attributes.name);
    const seen = (owner: string | null): string | null =>
      owner === 'this' ? receiver : owner !== null && parameters.includes(owner) ? null : owner;
    return childrenOf(callee, 'Body')
      .flatMap(({ xml }) => this.usesIn(xml.text))
      .map((use) => ({ ...use, owner: seen(use.owner) }));
  }

  private visit(element: Element, parent: Element): Use[] {
    if (FUNCTIONS.includes(element.kind)) this.functions.push(element as FunctionElement);
    const own = [
      ...codeAttributesOf(element).flatMap((text) => this.note(text, 'modern', true)),
      ...((LANGUAGE[element.kind] as Shape).content === 'code' ? this.noteSnippet(element) : []),
      ...usesOfElement(element, parent),
    ];
    if (own.length > 0) this.byElement.set(element, own);
    return [...own, ...element.children.flatMap((child) => this.visit(child, element))];
  }

  private noteSnippet(snippet: Element): readonly Use[] {
    const dialect = dialectOf(snippet);
    this.hasOldJavaScript ||= dialect === 'JavaScript';
    return this.note(snippet.xml.text, dialect, !['Code', 'Body', 'Def', 'ClassDef'].includes(snippet.kind));
  }

  private note(text: SourceText, dialect: Dialect, isExpression: boolean): readonly Use[] {
    const uses = usesOfCode(text, dialect, isExpression);
    if (uses.length > 0) this.byText.set(text, uses);
    return uses;
  }
}

function usesOfElement({ kind, xml }: Element, parent: Element): Use[] {
  if (kind === 'Call') return [{ kind: 'call', owner: null, member: xml.get('procedure')?.trim() ?? null }];
  if (!WRITERS.includes(kind) || MAKERS.includes(parent.kind)) return [];
  const property = xml.get('property')?.trim() ?? '';
  return [{ kind: 'write', owner: null, member: property.charAt(0).toLowerCase() + property.slice(1) }];
}
