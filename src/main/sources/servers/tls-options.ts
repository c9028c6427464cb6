import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import type { ServerSettings } from '../../../shared/sources.ts';
import { tlsOf } from './address.ts';

function authorities({ caFile }: ServerSettings): string[] | undefined {
  // A company's own authority is usually in the system's store.
  if (!caFile)
    return tls.getCACertificates && [...tls.getCACertificates('default'), ...tls.getCACertificates('system')];
  try {
    return [readFileSync(caFile, 'utf8')];
  } catch (error) {
    throw new ShoptalkError('bad-certificate', `The certificate file cannot be read: ${errorInfo(error).message}`);
  }
}

/** Node's options for the connection, or undefined where it is not encrypted. */
export function tlsOptions(settings: ServerSettings): { rejectUnauthorized: boolean; ca?: string[] } | undefined {
  const mode = tlsOf(settings);
  if (mode === 'off') return undefined;
  return mode === 'verify' ? { rejectUnauthorized: true, ca: authorities(settings) } : { rejectUnauthorized: false };
}
