import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ShoptalkError } from '../../../shared/errors.ts';

export const OLLAMA_VERSION = '0.40.14';

export interface Archive {
  url: string;
  sha256: string;
}

const MAC = ['ollama-darwin.tgz', 'f3bf9a528e908da0da5a2b3a4ad3252a369d62186501dc4880261e8d9023bff5'] as const;
const ARCHIVES: Record<string, readonly [file: string, sha256: string]> = {
  'darwin-arm64': MAC,
  'darwin-x64': MAC,
  'linux-arm64': ['ollama-linux-arm64.tar.zst', '39bb333b7b4c0bafcdd7fad35eab1ae9aaf4518ea0f2c731de4376e3a29c94d0'],
  'linux-x64': ['ollama-linux-amd64.tar.zst', '993e83d08c3d13d17c55009a3e2664c8a25445e644aec3a68bef5abb6abce67d'],
  'win32-arm64': ['ollama-windows-arm64.zip', 'df8a4e954587ac65ba52ec26b453490a21cd58f80b55f75cf0d706f1506764a8'],
  'win32-x64': ['ollama-windows-amd64.zip', '65d68cade6cf6375f398b518224f8c8a15e062387f38cf477abfc848de7e7e29'],
};

interface ReleaseRequest {
  platform: string;
  arch: string;
  folder: string;
  /** Keeps the libraries for NVIDIA cards, which weigh a gigabyte. */
  cuda?: boolean;
}

/** Unpacks Ollama's pinned official release into `folder`. Nothing is unpacked before its checksum has matched. */
export async function fetchOllamaRelease(request: ReleaseRequest, archive = pinnedArchive(request)): Promise<void> {
  const { folder, cuda } = request;
  await mkdir(folder, { recursive: true });
  const file = join(folder, 'download');
  const wanted = (path: string) => cuda || !/(^|\/)(mlx_)?cuda_/.test(path);
  try {
    await download(archive, file);
    if (archive.url.endsWith('.zip')) await unzip(file, folder, wanted);
    else await (await import('tar')).extract({ file, cwd: folder, filter: wanted, strict: true, preserveOwner: false });
  } finally {
    await rm(file, { force: true });
  }
}

function pinnedArchive({ platform, arch }: ReleaseRequest): Archive {
  const [file, sha256] = ARCHIVES[`${platform}-${arch}`] ?? [];
  if (!sha256) throw new ShoptalkError('no-runner', `Ollama has no release for ${platform} on ${arch}.`);
  return { url: `https://github.com/ollama/ollama/releases/download/v${OLLAMA_VERSION}/${file}`, sha256 };
}

async function download({ url, sha256 }: Archive, file: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const hash = createHash('sha256');
  const body = Readable.from(response.body!).on('data', (chunk) => hash.update(chunk));
  await pipeline(body, createWriteStream(file));
  if (hash.digest('hex') !== sha256) throw new ShoptalkError('checksum', `${url} does not match its pinned checksum.`);
}

async function unzip(file: string, folder: string, wanted: (path: string) => boolean): Promise<void> {
  const { openPromise } = await import('yauzl');
  const zip = await openPromise(file);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith('/') || !wanted(entry.fileName)) continue;
    const target = join(folder, entry.fileName);
    await mkdir(dirname(target), { recursive: true });
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(target));
  }
}
