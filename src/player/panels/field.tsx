// One control: a switch, a choice, or a box, with a slider where a number has both bounds.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SettingValue } from '../../aor/api/values.ts';
import { SettingError } from '../../aor/common/fault.ts';
import { translate } from '../../view/texts.ts';
import { sliderStep, type Control } from '../controls.ts';
import type { Player } from '../player.ts';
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

export function Field({ player, control }: { player: Player; control: Control }): VNode {
  const { playback, language } = player;
  const { session, setup } = playback;
  const { name, property, ui } = control;
  const [refusal, setRefusal] = useState('');
  const label = translate(ui?.label ?? {}, language) || property.name;
  const isSet = Object.hasOwn(setup.set ?? {}, name);
  const value = (session ? control.read(session.run) : undefined) ?? (isSet ? setup.set?.[name] : undefined);
  const attempt = (change: () => void): void => {
    try {
      player.act(change);
      setRefusal('');
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      setRefusal(error.message);
    }
  };
  const onSet = (wanted: SettingValue): void => attempt(() => playback.set(name, wanted));
  const props = { control, label, value, isDisabled: ui?.isReadOnly === true, onSet };
  return (
    <div class="aorsim-field" title={translate(ui?.hint ?? {}, language) || undefined}>
      <div class="aorsim-row">
        <span>{label}</span>
        {isSet && (
          <Button
            look="tiny"
            name={`Restore ${label}`}
            icon="reset"
            onClick={() => attempt(() => playback.unset([name]))}
          />
        )}
        <Input {...props} />
        {ui?.unit && <small>{ui.unit}</small>}
      </div>
      {hasSlider(property) && <Slider {...props} />}
      {refusal && <p role="alert">{refusal}</p>}
    </div>
  );
}
