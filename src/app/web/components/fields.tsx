// Form controls. Each is bound to a signal.
import type { Signal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

export type Choices = [value: string, label: string][];

interface Bound<Value> {
  label: string;
  value: Signal<Value>;
  hint?: ComponentChildren;
}

const writeTo =
  (value: Signal<string>) =>
  (event: Event): void => {
    value.value = (event.currentTarget as HTMLInputElement).value;
  };

type Control = (props: { id: string; 'aria-describedby'?: string }) => VNode;

function Field({ label, hint, control }: Omit<Bound<never>, 'value'> & { control: Control }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextProps extends Bound<string> {
  type?: 'text' | 'number' | 'search' | 'password';
  /** Makes it a box of several lines. */
  rows?: number;
  min?: number;
  max?: number;
  maxLength?: number;
  pattern?: string;
  placeholder?: string;
  required?: boolean;
  readOnly?: boolean;
  onBlur?(): void;
}

export function TextField({ label, value, hint, rows, type, ...rest }: TextProps): VNode {
  const shared = { ...rest, value: value.value, onInput: writeTo(value), autocomplete: 'off' };
  const control: Control = (own) =>
    rows ? (
      <textarea {...own} {...shared} rows={rows} />
    ) : (
      <input {...own} {...shared} type={(type ?? 'text') as 'text'} />
    );
  return <Field label={label} hint={hint} control={control} />;
}

interface PickerProps {
  label: string;
  hint?: string;
  current?: string;
  choices: Choices;
  onPick(value: string): void;
}

export function Picker({ label, hint, current, choices, onPick }: PickerProps): VNode {
  const control: Control = (own) => (
    <select {...own} value={current} onChange={(event) => onPick(event.currentTarget.value)}>
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Field label={label} hint={hint} control={control} />;
}

export function Select({ value, ...rest }: Bound<string> & { choices: Choices; hint?: string }): VNode {
  const onPick = (picked: string): void => {
    value.value = picked;
  };
  return <Picker {...rest} current={value.value} onPick={onPick} />;
}

export function RadioGroup({ label, value, choices }: Bound<string> & { choices: Choices }): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {choices.map(([choice, text]) => (
          <label key={choice}>
            <input type="radio" name={name} value={choice} checked={value.value === choice} onChange={writeTo(value)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Checkbox({ label, value }: Bound<boolean>): VNode {
  const toggle = (): void => {
    value.value = !value.value;
  };
  return (
    <label class="check">
      <input type="checkbox" checked={value.value} onChange={toggle} />
      {label}
    </label>
  );
}

/** Any number of the choices, in the order of selection. */
export function CheckboxGroup({
  label,
  value,
  choices,
  hasColumns,
}: Bound<string[]> & { choices: Choices; hasColumns?: boolean }): VNode {
  const toggle = (choice: string): void => {
    value.value = value.value.includes(choice)
      ? value.value.filter((other) => other !== choice)
      : [...value.value, choice];
  };
  return (
    <fieldset class={hasColumns ? 'field columns' : 'field'}>
      <legend>{label}</legend>
      {choices.map(([choice, text]) => (
        <label key={choice} class="check">
          <input type="checkbox" checked={value.value.includes(choice)} onChange={() => toggle(choice)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

interface FileProps {
  children: ComponentChildren;
  multiple?: boolean;
  primary?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ children, multiple, primary, onFiles }: FileProps): VNode {
  const take = ({ currentTarget }: Event): void => {
    const input = currentTarget as HTMLInputElement;
    if (input.files?.length) onFiles([...input.files]);
    // So that the same file, once corrected, can be chosen again.
    input.value = '';
  };
  return (
    <label class={primary ? 'button primary' : 'button'}>
      <input type="file" class="unseen" multiple={multiple} onChange={take} />
      {children}
    </label>
  );
}
