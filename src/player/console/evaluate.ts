// Evaluates code in a page whose policy allows inline scripts but not `eval`, which a scenario could reach too.
import { Fault } from '../../aor/common/fault.ts';

export function evaluateInPage(code: string): unknown {
  const script: HTMLScriptElement & { value?: unknown } = document.createElement('script');
  script.textContent = `document.currentScript.value = ${code};`;
  document.head.appendChild(script).remove();
  if (script.value !== undefined) return script.value;
  throw new Fault('unsupported', 'This page allows no inline scripts, which the console needs');
}
