// One control: a switch, a choice, or a box, with a slider where a number has both bounds.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SettingValue } from '../../aor/api/values.ts';
import { SettingError } from '../../aor/common/fault.ts';
import { labelOf } from '../../view/labels.ts';
import type { Setup } from '../session.ts';
import { sliderStep, type Control } from '../settings/controls.ts';
import type { Player } from '../player.ts';
import type { Form } from '../settings/form.ts';
import { Button } from './buttons.tsx';

interface InputProps {
  readonly control: Control;
  readonly label: string;
  readonly value: SettingValue | undefined;
  readonly isDisabled: boolean;
  readonly onSet: (value: SettingValue) => void;
}

function shown(value: SettingValue | undefined, decimalPlaces?: number): string {
  if (typeof value !== 'number') return String(value ?? '');
  const rounded = Number(value.toFixed(decimalPlaces ?? 0));
  // A format must not hide a digit that the user has typed.
  if (decimalPlaces !== undefined && rounded === value) return value.toFixed(decimalPlaces);
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
}

function Box({ control: { property, ui }, label, value, isDisabled, onSet }: InputProps): VNode {
  /** What is being typed. The panels are rendered again and again while the run plays. */
  const [draft, setDraft] = useState<string | null>(null);
  const kind = property.type === 'String' ? ({ type: 'text' } as const) : ({ type: 'number' } as const);
  return (
    <input
      {...kind}
      // It belongs to no form of the page around the player, which its bounds could keep from being sent.
      form=""
      aria-label={hasSlider(property) ? `Value of ${label}` : label}
      min={property.min}
      max={property.max}
      step={property.type === 'Integer' ? 1 : 'any'}
      value={draft ?? shown(value, ui?.decimalPlaces)}
      disabled={isDisabled}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onChange={({ currentTarget }) => {
        onSet(currentTarget.value);
        setDraft(null);
      }}
      onBlur={() => setDraft(null)}
    />
  );
}

function Input(props: InputProps): VNode {
  const { control, label, value, isDisabled, onSet } = props;
  const { type, literals } = control.property;
  const common = { 'aria-label': label, disabled: isDisabled };
  if (type === 'Boolean') {
    const isOn = [true, 1, 'true', '1'].includes(value ?? false);
    return <input {...common} type="checkbox" role="switch" checked={isOn} onChange={() => onSet(!isOn)} />;
  }
  if (!literals) return <Box {...props} />;
  return (
    <select {...common} onChange={({ currentTarget }) => onSet(currentTarget.value)}>
      {literals.map((literal) => (
        <option key={literal} selected={literal === value}>
          {literal}
        </option>
      ))}
    </select>
  );
}

function hasSlider({ type, min = -Infinity, max = Infinity }: Control['property']): boolean {
  return (type === 'Integer' || type === 'Float') && min < max && Number.isFinite(max - min);
}

function Slider({ control, label, value, isDisabled, onSet }: InputProps): VNode {
  const { min = 0, max = 1 } = control.property;
  return (
    <input
      type="range"
      aria-label={label}
      min={min}
      max={max}
      step={sliderStep(control)}
      value={Number(value ?? min)}
      disabled={isDisabled}
      style={{ '--aorsim-filled': (Number(value ?? min) - min) / (max - min) }}
      onInput={({ currentTarget }) => onSet(currentTarget.valueAsNumber)}
    />
  );
}

/** Makes a change to the form. If it is refused, the reason is shown at the control or the row of that name. */
export function tryChange(player: Player, name: string, change: (form: Form) => void): void {
  const { form } = player.playback;
  player.act(() => {
    try {
      change(form);
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      form.refusal = { name, message: error.message };
    }
  });
}

export function Refusal({ player, name }: { player: Player; name: string }): VNode | null {
  const { refusal } = player.playback.form;
  return refusal?.name === name ? (
    <p class="aorsim-refusal" role="alert">
      {refusal.message}
    </p>
  ) : null;
}

export function Field({ player, control, set }: { player: Player; control: Control; set: Setup['set'] }): VNode {
  const { form } = player.playback;
  const { name, property, ui, declared, timing } = control;
  const { label, hint, unit } = labelOf(property.name, player.language, ui, declared);
  const isSet = Object.hasOwn(set ?? {}, name);
  const onSet = (wanted: SettingValue): void => tryChange(player, name, () => form.set(name, wanted));
  const restore = (): void => tryChange(player, name, () => form.unset([name]));
  const props = { control, label, value: form.valueOf(control), isDisabled: ui?.isReadOnly === true, onSet };
  const remark = form.remarkOn(control, isSet);
  return (
    <div class="aorsim-field" title={hint}>
      <div class="aorsim-row">
        <span>
          {label}
          {timing === 'start' && (
            <small title="It acts only at the start. During a run it waits for Reset."> at the start</small>
          )}
        </span>
        {isSet && <Button look="tiny" name={`Restore ${label}`} icon="reset" onClick={restore} />}
        <Input {...props} />
        {unit && <small>{unit}</small>}
      </div>
      {hasSlider(property) && <Slider {...props} />}
      {remark && <p class="aorsim-remark">{remark}</p>}
      <Refusal player={player} name={name} />
    </div>
  );
}
