// A line that gives a control's variable a value has set that control, which alone knows when the value may act.
import type { SettingValue } from '../../aor/api/values.ts';
import type { Run } from '../../aor/run.ts';
import type { Control } from '../settings/controls.ts';

/** Does `work`, and takes back what that has done to the `controls`. Returns the values that it had given them. */
export function withheldFrom(controls: readonly Control[], run: Run, work: () => void): Record<string, SettingValue> {
  const before = controls.map(({ read }) => read(run));
  work();
  const wanted: [string, SettingValue][] = [];
  controls.forEach(({ name, read }, index) => {
    const [old, value] = [before[index], read(run)];
    if (old === undefined || value === undefined || Object.is(old, value)) return;
    wanted.push([name, value]);
    run.user.apply({ kind: 'set', name, value: old });
  });
  return Object.fromEntries(wanted);
}
