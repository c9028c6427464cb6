import type { Bridge } from '../../shared/system.ts';
import type { PageMessage, Request } from '../../shared/transport.ts';

/** What differs between the desktop window and a browser. */
export interface Transport extends Pick<Bridge, 'desktop' | 'pickFiles' | 'pathsOf' | 'saveFile' | 'savePdf'> {
  send(request: Request): void;
}

/** What a transport is given by the bridge. */
export interface Page {
  request(name: string, input: unknown): Promise<unknown>;
  receive(message: PageMessage): void;
  /** Fails every request that still waits for its reply. */
  abandonRequests(error: Error): void;
}
