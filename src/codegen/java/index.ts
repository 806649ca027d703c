// Java snippets as JavaScript, translated from their parse trees.
import { obstacleInModule } from '../../analysis/syntax.ts';
import type { SourceText } from '../../diagnostics/source.ts';
import type { Program } from '../program.ts';
import type { Scope } from '../scope.ts';
import type { Translation } from '../snippets/translation.ts';
import { expression } from './expressions.ts';
import { Locals } from './locals.ts';
import { statements } from './statements.ts';
import { JavaRefusal, parseJava, type JavaNode } from './syntax.ts';
import type { Translator } from './translator.ts';

export const TRANSLATOR: Translator = {
  expression: (node, locals) => expression(TRANSLATOR, node, locals),
  statements: (nodes, locals) => statements(TRANSLATOR, nodes, locals),
};

/** The result of `work`, or `fallback` after reporting what it refused. */
export function unlessRefused<T>({ report }: Program, fallback: T, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof JavaRefusal)) throw error;
    report.error(error.at, error);
    return fallback;
  }
}

/** Java's grammar lets through some things that no compiler would: `5++`, a stray `break`, a name declared twice. */
export function demandSound(code: string, node: JavaNode): void {
  const obstacle = obstacleInModule(code);
  if (obstacle !== null)
    throw new JavaRefusal(node.at, { code: 'syntax', message: `This is not valid Java: ${obstacle}` });
}

const returns = (node: JavaNode): boolean => node.name === 'ReturnStatement' || node.children.some(returns);

export function translateJava(scope: Scope, text: SourceText, isExpression: boolean): Translation {
  const { program } = scope;
  return unlessRefused<Translation>(program, { code: isExpression ? 'null' : '' }, () => {
    const root = parseJava(text, isExpression ? 'expression' : 'statements', program.report);
    const locals = new Locals(scope);
    const [first, second] = root.children;
    if (isExpression && (second || first.children.length < 2)) {
      throw new JavaRefusal((second ?? first).at, { code: 'syntax', message: 'One Java expression is needed here' });
    }
    const code = isExpression
      ? TRANSLATOR.expression(first.children[1], locals).code
      : TRANSLATOR.statements(root.children, locals).join('\n');
    demandSound(code, first ?? root);
    return { code, needsOwnFunction: !isExpression && returns(root) };
  });
}
