// The forms by which a person gives an action its parameters. The browser checks them against their bounds.
import type { VNode } from 'preact';
import type { ActionForm, Choice, FormField, Parameter } from '../../scenario/user-interface/presentation-types.ts';
import { translate } from '../../view/texts.ts';
import { isNumeric } from './arguments.ts';
import { PassageText, Picture, type Shown } from './passage.tsx';
import type { Seat } from './seat.ts';

function Widget({ field, parameter }: { field: FormField; parameter?: Parameter }): VNode {
  const { parameter: name, defaultValue, readonly: readOnly, minValue: min, maxValue: max, widget } = field;
  // To a browser, `readonly` means nothing on a checkbox, a list or a slider.
  if (readOnly && !field.textareaHeight)
    return <input name={name} defaultValue={defaultValue ?? parameter?.literals?.[0]} readOnly />;
  if (parameter?.type === 'Boolean')
    return <input name={name} type="checkbox" value="true" defaultChecked={defaultValue === 'true'} />;
  if (parameter?.literals) {
    const literals = parameter.literals.toSorted((a, b) => Number(b === defaultValue) - Number(a === defaultValue));
    return (
      <select name={name}>
        {literals.map((literal) => (
          <option>{literal}</option>
        ))}
      </select>
    );
  }
  const common = { name, defaultValue, readOnly };
  if (field.textareaHeight) return <textarea {...common} rows={field.textareaHeight} />;
  if (!isNumeric(parameter) && field.type !== 'number')
    return <input {...common} type={(field.type ?? 'text') as 'text'} />;
  const bounds = { min, max, step: field.stepSize ?? (parameter?.type === 'Integer' ? 1 : 'any') };
  return widget ? (
    <input {...bounds} {...common} type="range" />
  ) : (
    <input {...bounds} {...common} type="number" required />
  );
}

function Options({ choice, ...shown }: Shown & { choice: Choice }): VNode {
  return (
    <div role="group" class="aorsim-options">
      <PassageText {...shown} passage={choice.question} />
      {choice.options.map(({ value, label, isDefault }) => {
        const common = { name: choice.parameter, value, defaultChecked: isDefault };
        return (
          <label>
            {choice.isMultiple ? <input {...common} type="checkbox" /> : <input {...common} type="radio" required />}
            {translate(label, shown.language) || value}
          </label>
        );
      })}
    </div>
  );
}

function Form({ seat, form, ...shown }: Shown & { seat: Seat; form: ActionForm }): VNode {
  const { play, language } = shown;
  const { rule, fields, choice } = form;
  const label = translate(form.label, language) || rule;
  const send = (event: SubmitEvent): void => {
    const data = new FormData(event.currentTarget as HTMLFormElement);
    const given = new Map<string, unknown>(data);
    if (choice?.isMultiple) given.set(choice.parameter, data.getAll(choice.parameter));
    event.preventDefault();
    // A form of the page around the player would hear it too.
    event.stopPropagation();
    seat.command(rule, given, form);
    if (!seat.isOpen(form)) play.host.root.focus({ preventScroll: true });
  };
  // It stays while it is closed, so that it keeps what was typed.
  return (
    <form aria-label={label} hidden={!seat.isOpen(form)} onSubmit={send}>
      <Picture play={play} name={form.image} />
      {choice && <Options {...shown} choice={choice} />}
      {fields.map((field) => (
        <label title={translate(field.hint, language) || undefined}>
          <span>
            {translate(field.label, language) || field.parameter}
            {field.unit && ` (${field.unit})`}
          </span>
          <Widget field={field} parameter={seat.role?.parameters[rule].find(({ name }) => name === field.parameter)} />
        </label>
      ))}
      <button class="aorsim-button aorsim-primary">{label}</button>
    </form>
  );
}

const PLACES = ['LeftTop', 'CenterTop', 'RightTop', 'LeftBottom', 'CenterBottom', 'RightBottom'];

export function Forms(shown: Shown): VNode | null {
  const { seat } = shown.play;
  const forms = seat?.role?.forms ?? [];
  if (!seat || forms.length === 0) return null;
  const at = (place: string): ActionForm[] => forms.filter(({ positioning = 'LeftBottom' }) => positioning === place);
  return (
    <>
      {PLACES.filter((place) => at(place).length > 0).map((place) => (
        <div class="aorsim-forms" data-place={place} key={`${seat.role?.type} ${place}`}>
          {at(place).map((form) => (
            <Form {...shown} seat={seat} form={form} />
          ))}
        </div>
      ))}
    </>
  );
}
