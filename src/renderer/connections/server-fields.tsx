import type { ComponentProps } from 'react';
import type { ServerDialect, ServerSettings } from '../../shared/sources.ts';
import { Checkbox, Disclosure, Field, Input, Select } from '../kit/index.ts';

const KINDS: Record<ServerDialect, string> = {
  postgresql: 'PostgreSQL',
  mysql: 'MySQL or MariaDB',
  tsql: 'SQL Server',
  redshift: 'Amazon Redshift',
  trino: 'Trino',
};

type TextSetting = 'host' | 'database' | 'schema' | 'user' | 'caFile' | 'instance' | 'runAs';

interface ServerFieldsProps {
  settings: ServerSettings;
  onChange(settings: ServerSettings): void;
  password: ComponentProps<'input'>;
  passwordHint: string;
  name: ComponentProps<'input'>;
}

export function ServerFields({ settings, onChange, password, passwordHint, name }: ServerFieldsProps) {
  const { dialect, windowsAuthentication } = settings;
  const change = (changes: Partial<ServerSettings>) => onChange({ ...settings, ...changes });
  const text = (key: TextSetting): ComponentProps<'input'> => ({
    value: settings[key] ?? '',
    spellCheck: false,
    onChange: ({ target }) => change({ [key]: target.value }),
  });

  return (
    <>
      <div className="connection-row">
        <Field label="Kind">
          <Select
            value={dialect}
            onChange={({ target }) =>
              change({ dialect: target.value as ServerDialect, instance: undefined, windowsAuthentication: undefined })
            }
          >
            {Object.entries(KINDS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={dialect === 'trino' ? 'Catalog' : 'Database'}>
          <Input {...text('database')} />
        </Field>
      </div>
      <div className="connection-row">
        <Field label="Server">
          <Input required placeholder="db.example.com" {...text('host')} />
        </Field>
        <div className="connection-row">
          <Field label="Port">
            <Input
              type="number"
              min={1}
              max={65_535}
              placeholder="Usual"
              value={settings.port ?? ''}
              onChange={({ target }) => change({ port: target.valueAsNumber || undefined })}
            />
          </Field>
          {dialect === 'tsql' && (
            <Field label="Instance">
              <Input placeholder="Default" {...text('instance')} />
            </Field>
          )}
        </div>
      </div>
      {dialect === 'tsql' && (
        <Checkbox
          label="Sign in as the current Windows user"
          checked={Boolean(windowsAuthentication)}
          onChange={(checked) => change({ windowsAuthentication: checked })}
        />
      )}
      {!windowsAuthentication && (
        <div className="connection-row">
          <Field label="User" hint={dialect === 'tsql' ? 'A SQL login, or DOMAIN\\name.' : undefined}>
            <Input {...text('user')} />
          </Field>
          <Field label="Password" hint={passwordHint}>
            <Input type="password" {...password} />
          </Field>
        </div>
      )}
      <Disclosure title="Encryption and more">
        <div className="connection-row">
          <Field label="Encryption">
            <Select
              value={settings.tls ?? ''}
              onChange={({ target }) => change({ tls: (target.value || undefined) as ServerSettings['tls'] })}
            >
              <option value="">Verified, except on this computer</option>
              <option value="verify">Always verified</option>
              <option value="encrypt">Any certificate (less safe)</option>
              <option value="off">Off (readable on the network)</option>
            </Select>
          </Field>
          <Field label="Certificate file" hint="For a server signed by a private authority.">
            <Input placeholder="Path of a PEM file" {...text('caFile')} />
          </Field>
        </div>
        <div className="connection-row">
          <Field label="Name in Shoptalk">
            <Input placeholder={settings.database} {...name} />
          </Field>
          {dialect === 'tsql' && (
            <Field label="Read as" hint="A database user who can only read.">
              <Input placeholder="shoptalk_reader" {...text('runAs')} />
            </Field>
          )}
          {dialect !== 'tsql' && dialect !== 'mysql' && (
            <Field label="Schema" hint="Its tables need no prefix.">
              <Input {...text('schema')} />
            </Field>
          )}
        </div>
      </Disclosure>
    </>
  );
}
