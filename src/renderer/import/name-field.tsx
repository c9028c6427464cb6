import { Field, Input } from '../kit/index.ts';

/** Reports a new name when the user leaves the field, since each change previews the import again. */
export function NameField({ label, name, onChange }: { label: string; name: string; onChange(name: string): void }) {
  return (
    <Field label={label}>
      <Input
        key={name}
        defaultValue={name}
        maxLength={100}
        onBlur={({ target }) => target.value.trim() && target.value.trim() !== name && onChange(target.value.trim())}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
    </Field>
  );
}
